//! No command loses a user's work, or passes on wrong bytes, under its default settings.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use hapi_testkit::raw::{Item, V1, V2};
use hapi_testkit::{Kbot, Random, kbot};

use crate::{Hpi, args, sample, with_archive, with_sample};

/// The commands that write `game/a.hpi`'s files to `out`, each with the archive in place.
fn extractions(bytes: &[u8]) -> [(Kbot, Vec<&'static str>); 2] {
    ["hpi extract game/a.hpi -t out", "mount flatten game -t out"].map(|line| {
        let (kbot, mut words) = (kbot!(), line.split(' ').collect::<Vec<_>>());
        kbot.work.file("game/a.hpi", bytes);
        if words[0] == "mount" && bytes[6] == 2 {
            words.extend(["--game", "takingdoms"]);
        }
        (kbot, words)
    })
}

fn forced<'a>(words: &[&'a str]) -> Vec<&'a str> {
    [words, &["--force"]].concat()
}

fn set_read_only(kbot: &Kbot, path: &str) {
    let mut permissions = fs::metadata(kbot.work.join(path)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(kbot.work.join(path), permissions).unwrap();
}

#[test]
fn a_forgotten_operand_does_not_empty_the_target() {
    let kbot = with_sample();
    kbot.work.file("edits/read.me", "new");
    let before = kbot.work.read("a.ufo");
    for line in ["repack edits -t a.ufo", "pack edits -t a.ufo"] {
        kbot.hpi(line).exits(1).complains("would lose 3 of its 4 files").complains("--force");
        assert!(kbot.work.read("a.ufo") == before);
    }
    let run = kbot.hpi("repack edits -t a.ufo --force").exits(0);
    run.prints("3 files dropped from the old a.ufo:\n    Units/ZEUS.fbi\n");
    assert_eq!(kbot.members("a.ufo"), ["read.me=new"]);
}

#[test]
fn pack_may_drop_up_to_half_and_says_so_but_repack_may_drop_nothing() {
    let kbot = kbot!();
    kbot.work.archive("m.ufo", &[("KEPT", "1"), ("gone", "2")]).file("mod/kept", "3");
    kbot.hpi("repack mod -t m.ufo").exits(1).complains("such as gone");
    assert_eq!(kbot.hpi("pack mod -t m.ufo --json").exits(0).json()["dropped"][0], "gone");
    kbot.hpi("repack mod -t m.ufo").exits(0);
}

#[test]
fn a_target_whose_files_cannot_be_listed_is_kept() {
    let kbot = with_archive(sample().bytes()[..40].to_vec());
    kbot.work.file("mod/a", "").file("zip.ufo", "PK\x03\x04");
    kbot.hpi("pack mod -t a.ufo").exits(1).complains("what replacing it would lose is unknown");
    kbot.hpi("pack mod -t zip.ufo").exits(1).complains("not an archive");
    kbot.hpi("pack mod -t a.ufo -f").exits(0);
}

#[test]
fn of_overlapping_updates_each_that_succeeds_is_in_the_archive() {
    let kbot = with_archive(V1::of([Item::stored("a", Random(1).noise(1 << 21))]).bytes());
    let names = ["b", "c", "d", "e"];
    let children = names.map(|name| {
        kbot.work.file(format!("{name}/{name}"), "");
        let mut command = kbot.command(&args(&format!("repack {name} a.ufo -t a.ufo")));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    let succeeded = children.map(|mut child| child.wait().unwrap().success());
    let archive = kbot.archive("a.ufo");
    assert_eq!(names.map(|name| archive.tree().get(name).is_some()), succeeded);
    assert!(succeeded.contains(&true));
}

#[test]
fn a_merge_names_the_files_that_differ_and_not_those_that_are_the_same() {
    let kbot = with_sample();
    kbot.work.archive("b.ufo", &[("READ.ME", "howdy"), ("units/arm.fbi", "arm")]);
    kbot.hpi("repack b.ufo a.ufo -t c.ufo").exits(0).prints(
        "1 file dropped for an earlier input's different copy:\n    \
         READ.ME: from b.ufo, not from a.ufo\nTA",
    );
}

#[test]
fn an_exclude_that_matches_nothing_fails_a_removal_and_is_named_otherwise() {
    let kbot = with_sample();
    kbot.hpi("repack a.ufo -t b.ufo --exclude unit").exits(1).complains("matches \"unit\"");
    kbot.hpi("repack a.ufo -t a.ufo --exclude units").exits(0).prints("2 files dropped");
    kbot.work.file("mod/a", "").file("mod/b.tmp", "");
    let run = kbot.hpi("pack mod -t m.ufo --exclude *.bak --exclude *.tmp").exits(0);
    assert_eq!(run.stderr, "warning: nothing matches \"*.bak\", which was to be excluded\n");
    assert!(!kbot.work.join("b.ufo").exists());
}

#[test]
fn a_name_in_another_case_is_the_file_that_the_target_already_has() {
    let units = [Item::stored("tank.fbi", "new"), Item::stored("jeep.fbi", "")];
    for (kbot, words) in extractions(&V1::of([Item::folder("units", units)]).bytes()) {
        kbot.work.file("out/Units/TANK.FBI", "old");
        kbot.run(&words).exits(1).complains("TANK.FBI: exists with other contents");
        kbot.run(&forced(&words)).exits(0);
        assert_eq!(
            kbot.work.listing()[3..],
            ["out/Units/", "out/Units/TANK.FBI", "out/Units/jeep.fbi"]
        );
        assert_eq!(kbot.work.read("out/Units/TANK.FBI"), b"new");
    }
}

#[test]
fn a_read_only_file_is_kept_even_by_force() {
    for (kbot, words) in extractions(&V1::of([Item::stored("a", "new")]).bytes()) {
        kbot.work.file("out/a", "old");
        set_read_only(&kbot, "out/a");
        kbot.run(&forced(&words)).exits(1).complains("read-only");
        assert_eq!(kbot.work.read("out/a"), b"old");
    }
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let [extract, flatten] = extractions(&V1::of([Item::stored("a", "new")]).bytes());
    let repack = (with_sample(), vec!["hpi", "repack", "a.ufo", "-t", "out/a"]);
    for (kbot, words) in [extract, flatten, repack] {
        let path = kbot.work.file("out/a", "old").join("out/a");
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        // Only root can give a file away. For anyone else, the owner is their own.
        _ = chown(&path, Some(1234), Some(1234));
        let rights = || fs::metadata(&path).map(|new| (new.mode(), new.uid(), new.gid())).unwrap();
        let before = rights();
        kbot.run(&forced(&words)).exits(0);
        assert_eq!(rights(), before);
        assert_ne!(kbot.work.read("out/a"), b"old");
    }
}

#[test]
fn a_member_that_a_later_run_would_sweep_away_is_refused_and_a_users_folder_is_not_swept() {
    let kbot =
        with_archive(V1::of([Item::folder(".KBOT-partial-x", [Item::stored("0", "")])]).bytes());
    kbot.work.file("out/.kbot-partial-mine/notes.txt", "mine");
    kbot.hpi("extract a.ufo -t out").exits(1).complains("kept for unfinished files");
    assert_eq!(
        kbot.work.listing()[2..],
        ["out/.kbot-partial-mine/", "out/.kbot-partial-mine/notes.txt"]
    );
}

#[test]
fn a_flipped_bit_in_a_stored_version_2_member_fails_every_way_of_getting_it_out() {
    let mut bytes = V2::of([Item::stored("a", "healthy")]).bytes();
    let at = bytes.windows(7).position(|window| window == b"healthy").unwrap();
    bytes[at] ^= 1;
    for (kbot, words) in extractions(&bytes) {
        kbot.run(&words).exits(1).complains("the file checksum is");
        assert!(!kbot.work.join("out/a").exists());
        for line in ["hpi cat game/a.hpi a", "mount cat -C game a --game takingdoms"] {
            let run = kbot.run(&line.split(' ').collect::<Vec<_>>());
            assert_eq!(run.exits(1).complains("the file checksum is").stdout, "");
        }
    }
}

#[test]
fn cat_during_a_rewrite_prints_none_of_the_new_bytes() {
    let archive = |byte| V1::of([Item::stored("a", vec![byte; 1 << 22])]).bytes();
    for line in ["hpi cat game/a.hpi a", "mount cat -C game a"] {
        let kbot = kbot!();
        kbot.work.file("game/a.hpi", archive(b'o')).date("game/a.hpi", 1000);
        let mut command = kbot.command(&line.split(' ').collect::<Vec<_>>());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The pipe is far smaller than the file, so the command waits in the middle of it.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        kbot.work.file("game/a.hpi", archive(b'n'));
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.contains(&b'n')), (Some(1), false));
    }
}

#[test]
#[cfg(unix)]
fn a_link_into_a_dot_folder_is_not_packed() {
    let kbot = kbot!();
    kbot.work.file("mod/.git/config", "secret").file("mod/a", "").link("mod/docs", ".git");
    for line in ["pack mod -t m.ufo", "repack mod -t m.ufo --follow-links"] {
        kbot.hpi(line).exits(1).complains("docs: a symbolic link leads to .git");
    }
    assert!(!kbot.work.join("m.ufo").exists());
}

#[test]
#[cfg(unix)]
fn links_that_double_at_each_level_are_refused_by_every_command_that_scans() {
    let kbot = kbot!();
    for level in 0..24 {
        let next = format!("../d{}", level + 1);
        kbot.work.file(format!("mod/d{level}/file"), "");
        kbot.work.link(format!("mod/d{level}/a"), &next).link(format!("mod/d{level}/b"), &next);
    }
    kbot.hpi("pack mod -t m.ufo").exits(1).complains("more than 256 paths");
    kbot.run(&["mount", "archives", "mod"]).exits(1).complains("more than 256 paths");
}

#[test]
fn an_advised_conversion_overwrites_nothing() {
    let kbot = kbot!();
    kbot.work
        .file("Dragons.hpi", V2::of([Item::stored("a", "1")]).bytes())
        .file("DRAGONS.ufo", "mine");
    let verdict = &kbot.hpi("info Dragons.hpi --json").json()["game_mount"];
    assert_eq!(verdict["action"]["target"], "Dragons-2.ufo");
}

#[test]
fn a_repair_that_would_fail_is_not_advised() {
    let without_trailer = |item| V1 { trailer: Vec::new(), ..V1::of([item]) }.bytes();
    let damaged = with_archive(without_trailer(Item::damaged("bad")));
    let locked = with_archive(without_trailer(Item::stored("a", "1")));
    locked.hpi("info a.ufo").prints("kbot hpi repack");
    set_read_only(&locked, "a.ufo");
    for (kbot, cause) in [(damaged, "cannot be repaired: bad: damaged"), (locked, "read-only")] {
        assert!(!kbot.hpi("info a.ufo").prints(cause).stdout.contains("kbot hpi repack"));
    }
}
