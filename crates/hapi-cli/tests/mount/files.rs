//! `ls`, `find` and `cat`.

use hapi_testkit::raw::{Item, V1};
use serde_json::json;

use super::*;

#[test]
fn ls_gives_folders_then_files_with_size_and_source() {
    let kbot = with_game();
    let ls = |args| rows(&mount(&kbot, args).exits(0));
    assert_eq!(ls("ls -C game"), ["old/", "units/", "Readme.txt 5 disk"]);
    assert_eq!(ls("ls UNITS -C game"), ["a.fbi 6 mod.ufo", "B.fbi 1 base.hpi"]);
    assert_eq!(ls("ls units/b.fbi -C game"), ["B.fbi 1 base.hpi"]);

    let listing = mount(&kbot, "ls -C game --json").json();
    assert_eq!(listing["count"], 3);
    assert_eq!(listing["entries"][1], json!({"name": "units", "is_dir": true}));
}

#[test]
fn find_prints_one_resolved_path_a_line() {
    let kbot = with_game();
    for glob in ["*.FBI", r"units\*", "**/?.fbi"] {
        let run = mount(&kbot, &format!("find {glob} -C game")).exits(0);
        assert_eq!(run.stdout, "units/a.fbi\nUnits/B.fbi\n", "{glob}");
    }
    let found = mount(&kbot, "find *.fbi -C game --json").json();
    assert_eq!(column(&found["hits"], "source"), ["mod.ufo", "base.hpi"]);
    assert_eq!(mount(&kbot, "find *.tnt -C game").exits(0).complains("no file matches").stdout, "");
}

#[test]
fn a_path_with_brackets_finds_itself() {
    let kbot = kbot!();
    kbot.work.archive("a.ufo", &[("maps/[V]Map.ota", "")]);
    mount(&kbot, "find maps/[V]Map.ota").exits(0).prints("maps/[V]Map.ota\n");
}

#[test]
fn cat_writes_the_winners_bytes_exactly() {
    let (kbot, bytes) = (with_game(), (0..=255).collect::<Vec<u8>>());
    kbot.work.archive("game/a.ccx", &[("units/a.fbi", &bytes)]);
    assert_eq!(mount(&kbot, "cat units/a.fbi -C game").exits(0).bytes, bytes);
}

#[test]
fn a_wrong_path_or_a_damaged_file_is_named() {
    let kbot = with_game();
    kbot.work.file("game/bad.ufo", V1::of([Item::damaged("bad.txt")]).bytes());
    mount(&kbot, "cat units/c.fbi -C game").exits(1).complains("units/c.fbi: no such file");
    mount(&kbot, "which units/c.fbi -C game").exits(1).complains("units/c.fbi: no such file");
    mount(&kbot, "cat units -C game").exits(1).complains("units: is a folder");
    mount(&kbot, "ls maps -C game").exits(1).complains("maps: no such folder");
    mount(&kbot, "cat bad.txt -C game").exits(1).complains("bad.ufo").complains("checksum");
}

#[test]
fn control_characters_in_names_are_escaped() {
    let kbot = kbot!();
    kbot.work.file("a.ufo", V1::of([Item::stored("a.\x1B[2J\n", "")]).bytes());
    for command in ["ls", "find *", "stats", "which a.\x1B[2J\n"] {
        assert!(!mount(&kbot, command).exits(0).prints(r"\u{1b}[2").stdout.contains('\x1B'));
    }
}
