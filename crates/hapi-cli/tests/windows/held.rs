//! Files that another program has open, or that may not be written.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::time::Duration;

use hapi_archive::{Existing, save_with};

use crate::{run, with_mod};

const SHARE_NOTHING: u32 = 0;
const SHARE_READ: u32 = 1;
/// What C's `fopen` allows, and so the game.
const SHARE_READ_AND_WRITE: u32 = 3;

fn hold(path: PathBuf, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(path).unwrap()
}

#[test]
fn an_archive_that_the_game_holds_is_read_but_kept_until_the_game_ends() {
    for sharing in [SHARE_READ, SHARE_READ_AND_WRITE] {
        let kbot = with_mod();
        let before = kbot.work.listing();
        let game = hold(kbot.work.join("game/mod.ufo"), sharing);
        for line in ["hpi pack mod -t game/mod.ufo", "hpi repack mod game/mod.ufo -t game/mod.ufo"]
        {
            run(&kbot, line).exits(1).complains("as the game does").complains("Close the game");
        }
        assert_eq!(run(&kbot, "mount cat units/a.fbi -C game").exits(0).stdout, "old");
        assert_eq!(kbot.work.listing(), before);

        drop(game);
        run(&kbot, "hpi repack mod game/mod.ufo -t game/mod.ufo").exits(0);
        assert_eq!(run(&kbot, "mount cat units/a.fbi -C game").exits(0).stdout, "new");
    }
}

#[test]
fn a_rename_outlasts_a_virus_scanner() {
    let kbot = with_mod();
    let path = kbot.work.join("game/mod.ufo");
    let scan_meanwhile = |_: &File| {
        let scanner = hold(path.clone(), SHARE_READ_AND_WRITE);
        Ok(std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(scanner);
        }))
    };
    save_with(&path, Existing::Replace, scan_meanwhile).unwrap().join().unwrap();
    assert_eq!(kbot.work.read("game/mod.ufo"), b"");
}

#[test]
fn an_archive_that_nobody_else_may_read_is_named_with_the_cause() {
    let kbot = with_mod();
    let _packer = hold(kbot.work.join("game/mod.ufo"), SHARE_NOTHING);
    run(&kbot, "hpi list game/mod.ufo").exits(1).complains("mod.ufo: ").complains("os error 32");
    run(&kbot, "mount archives game").prints("mod.ufo").prints("os error 32");
}

#[test]
fn a_file_that_an_editor_holds_fails_alone_in_an_extraction() {
    let kbot = with_mod();
    kbot.work.archive("two.ufo", &[("units/a.fbi", "1"), ("units/b.fbi", "2")]);
    let _editor = hold(kbot.work.join("mod/units/a.fbi"), SHARE_READ_AND_WRITE);
    run(&kbot, "hpi extract two.ufo -t mod --force").exits(1).complains("has the file open");
    assert_eq!(kbot.work.read("mod/units/a.fbi"), b"new");
    assert_eq!(kbot.work.read("mod/units/b.fbi"), b"2");
}

#[test]
fn a_read_only_file_is_read_but_never_replaced() {
    let kbot = with_mod();
    for path in ["game/mod.ufo", "mod/units/a.fbi"].map(|path| kbot.work.join(path)) {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    run(&kbot, "hpi pack mod -t game/mod.ufo --force").exits(1).complains("read-only");
    run(&kbot, "hpi extract game/mod.ufo -t mod --force").exits(1).complains("read-only");
    assert_eq!(run(&kbot, "hpi cat game/mod.ufo units/a.fbi").stdout, "old");

    // What comes from a disc is read-only, and its copy must not be.
    run(&kbot, "mount flatten mod copy").exits(0);
    assert_eq!(kbot.work.read("copy/units/a.fbi"), b"new");
    assert!(!fs::metadata(kbot.work.join("copy/units/a.fbi")).unwrap().permissions().readonly());
}
