//! Real signals and real write failures in the middle of a job.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use hapi_testkit::raw::{Item, V1};
use hapi_testkit::{Kbot, Random, Run, kbot};

use crate::{Hpi, args, with_archive};

/// Starts to replace `m.ufo` very slowly, and returns once the new archive is being written.
fn start_packing(kbot: &Kbot) -> Child {
    kbot.work.file("m.ufo", "old").file("mod/a", Random(1).compressible(1 << 16).repeat(100));
    let mut command = kbot.command(&args("pack mod -t m.ufo --method zlib --best -j 1"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let is_staged = |entry: fs::DirEntry| entry.path().join("0").exists();
    while !fs::read_dir(&kbot.work).unwrap().flatten().any(is_staged) {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

/// Runs with writes failing once a file has a few KiB, as on a disk that has filled up.
fn run_with_little_room(kbot: &Kbot, line: &str) -> Run {
    let script = r#"ulimit -f 8; exec "$@""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh", env!("CARGO_BIN_EXE_kbot")]).args(args(line));
    Run::of(shell.current_dir(&kbot.work))
}

#[test]
fn a_kill_keeps_the_old_archive_and_the_next_run_clears_up() {
    let kbot = kbot!();
    let mut child = start_packing(&kbot);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(kbot.work.read("m.ufo"), b"old");

    kbot.hpi("pack mod -t m.ufo --method none").exits(0);
    assert_eq!(kbot.work.listing(), ["m.ufo", "mod/", "mod/a"]);
}

#[test]
fn ctrl_c_keeps_the_old_archive_and_leaves_nothing_behind() {
    let kbot = kbot!();
    let child = start_packing(&kbot);
    Run::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
    assert_eq!(kbot.work.read("m.ufo"), b"old");
    assert_eq!(kbot.work.listing(), ["m.ufo", "mod/", "mod/a"]);
}

#[test]
fn a_write_that_fails_midway_leaves_no_partial_file_and_running_again_finishes() {
    let large = Item::stored("large", Random(2).noise(100_000));
    let bytes =
        V1::of([large.clone(), Item::folder("d", [large, Item::stored("small", "1")])]).bytes();
    let kbot = with_archive(bytes.clone());

    run_with_little_room(&kbot, "repack a.ufo -t a.ufo").exits(1).complains("a.ufo: ");
    run_with_little_room(&kbot, "extract a.ufo -t out").exits(1).complains("out/d/large: ");
    assert_eq!(kbot.work.listing(), ["a.ufo", "out/", "out/d/", "out/d/small"]);
    assert!(kbot.work.read("a.ufo") == bytes);
    kbot.hpi("extract a.ufo -t out").exits(0).prints("Wrote 2 files");
}

#[test]
fn stored_data_past_two_gibibytes_is_refused_before_it_is_written() {
    let kbot = kbot!();
    let sparse = fs::File::create(kbot.work.file("mod/a", "").join("mod/a")).unwrap();
    sparse.set_len(1 << 31).unwrap();
    run_with_little_room(&kbot, "pack mod -t m.ufo --method none").exits(1).complains("2 GiB");
    assert_eq!(kbot.work.listing(), ["mod/", "mod/a"]);
}

#[test]
fn a_pipe_or_a_loop_of_links_is_neither_read_nor_replaced() {
    let kbot = with_archive(V1::of([Item::stored("a", "1")]).bytes());
    kbot.work.fifo("pipe.ufo").link("loop.ufo", "loop.ufo");
    for (line, cause) in [
        ("extract pipe.ufo", "not a regular file"),
        ("extract loop.ufo", "symbolic links"),
        ("extract a.ufo -t pipe.ufo", "is in the way"),
        ("extract a.ufo -t loop.ufo", "a symbolic link is in the way"),
        ("repack a.ufo -t pipe.ufo", "not a regular file"),
        ("repack a.ufo -t loop.ufo", "a broken symbolic link is in the way"),
    ] {
        kbot.hpi(line).exits(1).complains(cause);
    }
    assert_eq!(kbot.work.listing(), ["a.ufo", "loop.ufo", "pipe.ufo"]);
}

#[test]
fn a_killed_flatten_leaves_no_target_and_the_next_run_clears_up() {
    let kbot = kbot!();
    let long = fs::File::create(kbot.work.file("game/long", "").join("game/long")).unwrap();
    long.set_len(1 << 32).unwrap();
    let flatten = ["mount", "flatten", "game", "-t", "out"];
    let mut child = kbot.command(&flatten).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_dir(&kbot.work).unwrap().count() < 2 {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!kbot.work.join("out").exists());

    long.set_len(1).unwrap();
    kbot.run(&flatten).exits(0);
    assert_eq!(kbot.work.listing(), ["game/", "game/long", "out/", "out/long"]);
}
