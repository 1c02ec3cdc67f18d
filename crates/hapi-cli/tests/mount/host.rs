//! Limits and oddities of a Unix host.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use hapi_testkit::raw::{Item, V1};

use super::*;

const KBOT: &str = env!("CARGO_BIN_EXE_kbot");

#[test]
fn five_thousand_archives_need_no_more_than_256_open_files() {
    let kbot = kbot!();
    for number in 0..5000 {
        let members = [Item::lz77(format!("{number}.txt"), number.to_string())];
        kbot.work.file(format!("game/{number}.ufo"), V1::of(members).bytes());
    }
    let script = r#"ulimit -n 256 && exec "$0" mount flatten game out --verify"#;
    let run = Run::of(Command::new("sh").args(["-c", script, KBOT]).current_dir(&kbot.work));
    run.exits(0).prints("5,000 files");
    assert_eq!(kbot.work.read("out/4999.txt"), b"4999");
}

#[test]
fn a_read_only_game_works_and_what_may_not_be_read_is_reported() {
    const NOBODY: u32 = 65_534;
    let kbot = with_game();
    kbot.work.archive("game/locked.ufo", &[("a", "")]).file("game/private/a.txt", "");
    let set_modes = |modes: &[(&str, u32)]| {
        for &(path, mode) in modes {
            fs::set_permissions(kbot.work.join(path), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(&[(".", 0o777), ("game/locked.ufo", 0), ("game/private", 0), ("game", 0o555)]);
    // Root may read anything, and another user may not be able to reach the build folder.
    let is_root = kbot.work.path().metadata().unwrap().uid() == 0;
    if is_root {
        assert!(Command::new("cp").arg(KBOT).arg(kbot.work.path()).status().unwrap().success());
    }
    let run = |args: &[&str]| {
        let mut command = Command::new(if is_root { kbot.work.join("kbot") } else { KBOT.into() });
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        Run::of(command.args(args).current_dir(&kbot.work))
    };
    let archives = run(&["mount", "archives", "game"]);
    let flatten = run(&["mount", "flatten", "game", "out"]);
    set_modes(&[("game", 0o755), ("game/private", 0o755)]);

    archives.exits(0).prints("2 archives mounted").prints("[open-failed]").prints("game/private");
    flatten.exits(1).prints("3 files").complains("game/private");
}

#[test]
fn a_link_in_the_target_is_not_followed_even_with_force() {
    let kbot = with_game();
    kbot.work.file("elsewhere/a.fbi", "mine").file("out/other", "");
    symlink("../elsewhere", kbot.work.join("out/units")).unwrap();
    mount(&kbot, "flatten game out --force").exits(1).complains("in the way");
    assert_eq!(kbot.work.read("elsewhere/a.fbi"), b"mine");
    assert!(!kbot.work.join("elsewhere/b.fbi").exists());
}

#[test]
fn a_pipe_and_a_loop_are_reported_and_a_linked_archive_is_flattened() {
    let kbot = with_game();
    kbot.work.archive("store.bin", &[("linked.txt", "linked")]);
    symlink("../store.bin", kbot.work.join("game/linked.ufo")).unwrap();
    symlink("../old", kbot.work.join("game/old/again")).unwrap();
    let pipe = Command::new("mkfifo").arg(kbot.work.join("game/pipe.ufo")).status();
    assert!(pipe.unwrap().success());

    mount(&kbot, "archives game").exits(0).prints("not a regular file").prints("leads back");
    mount(&kbot, "flatten game out").exits(1).complains("leads back");
    assert_eq!(kbot.work.read("out/linked.txt"), b"linked");
}

#[test]
#[cfg(target_os = "linux")]
fn host_names_that_are_not_utf_8_work_in_json_and_in_flatten() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (kbot, name) = (kbot!(), |bytes| OsStr::from_bytes(bytes));
    kbot.work.archive(name(b"\xFF/\xDF.ufo"), &[("a", "")]).file(name(b"\xFF/caf\xE9"), "loose");
    let run = |args: &[&str]| Run::of(kbot.command(args).arg("-C").arg(name(b"\xFF"))).exits(0);
    assert_eq!(
        column(&run(&["mount", "stats", "--json"]).json()["mount_order"], "name"),
        ["ß.ufo"]
    );
    run(&["mount", "flatten", "out", "--verify"]);
    assert_eq!(kbot.work.read("out/café"), b"loose");
}

#[test]
#[cfg(target_os = "linux")]
fn without_tells_apart_names_that_differ_only_in_bytes_that_are_not_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let kbot = kbot!();
    // The game sees the last two under one name.
    let names = [&b"caf\xE8.ufo"[..], b"caf\xE9.ufo", "café.ufo".as_bytes()].map(OsStr::from_bytes);
    for (name, file) in names.iter().zip(["0", "1", "2"]) {
        kbot.work.archive(name, &[(file, "")]);
    }
    for (name, left) in names.iter().zip(["1\n2\n", "0\n2\n", "0\n1\n"]) {
        let run = Run::of(kbot.command(&["mount", "find", "*", "--without"]).arg(name));
        assert_eq!(run.stdout, left);
    }
}

#[test]
fn flatten_follows_a_loose_link_out_of_the_game_only_when_asked() {
    for (link, target, copy) in
        [("key", "../private/key", "key"), ("docs", "../private", "docs/key")]
    {
        let kbot = with_game();
        kbot.work.file("private/key", "secret").link(format!("game/{link}"), target);
        kbot.work.link("game/inside.txt", "Readme.txt");
        for playable in ["", " --playable"] {
            mount(&kbot, &format!("flatten game out{playable}"))
                .exits(1)
                .complains("--follow-links");
            assert!(!kbot.work.join("out").join(copy).exists());
        }
        mount(&kbot, &format!("flatten game out --exclude {link}")).exits(0);
        mount(&kbot, "flatten game out --follow-links").exits(0);
        assert_eq!(kbot.work.read(format!("out/{copy}")), b"secret");
    }
}

#[test]
fn follow_links_also_covers_a_folder_that_is_added() {
    let kbot = with_game();
    kbot.work.file("notes.txt", "mine").file("mod/a.txt", "").link("mod/notes.txt", "../notes.txt");
    for command in ["flatten game out --with mod", "manifest game --with mod -t game.json -f"] {
        mount(&kbot, command).exits(1).complains("--follow-links");
        mount(&kbot, &format!("{command} --follow-links")).exits(0);
    }
    assert_eq!(kbot.work.read("out/notes.txt"), b"mine");
}

#[test]
fn with_names_what_pack_would_refuse_and_mounts_none_of_it() {
    let kbot = with_game();
    kbot.work.file("mine/.git/config", "secret").file("mine/a.txt", "").link("mine/docs", ".git");
    mount(&kbot, "conflicts game --with mine").prints("cannot be packed").prints("docs");
    mount(&kbot, "cat docs/config -C game --with mine").exits(1);
}
