//! The shell with commands piped in.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use hapi_testkit::Run;

use crate::{run, two_contexts, two_games};

fn script(commands: impl AsRef<[u8]>) -> Run {
    two_games().run_with_input(&["mount", "base"], commands)
}

#[test]
fn it_prints_exactly_what_the_subcommands_print() {
    let kbot = two_games();
    for line in ["archives", "stats --json", "ls units", "find *.fbi", "which units/armcom.fbi"] {
        let piped = kbot.run_with_input(&["mount", "base"], line).exits(0);
        assert_eq!(piped.stdout, run(&kbot, &format!("mount base {line}")).exits(0).stdout);
        assert_eq!(piped.stderr, "");
    }
}

#[test]
fn paths_start_at_the_current_folder() {
    let run =
        script("cd UNITS\npwd\ncat armpw.fbi\ncd ..\\maps\npwd\ncat \\units\\armcom.fbi\ncd\npwd");
    assert_eq!(run.exits(0).stdout, "/units\nstock peewee/maps\nstock commander/\n");
    assert_eq!(script("cd ../../..\npwd").exits(0).stdout, "/\n");
}

#[test]
fn a_name_with_spaces_needs_quotes() {
    assert_eq!(script(r#"cat "maps\two words.ota""#).exits(0).stdout, "a map");
    script("cat maps/two words.ota").exits(1).complains("in quotes");
}

#[test]
fn it_carries_on_after_a_failure_and_exits_1() {
    for bad in ["cat gone", "cd gone", "cd units/armpw.fbi", "units/ls.txt", "ls --wrong"] {
        let run = script(format!("{bad}\npwd\nexit\npwd")).exits(1).complains("error");
        assert_eq!(run.stdout, "/\n");
    }
}

#[test]
fn help_is_no_failure() {
    script("?").exits(0).prints("describe").prints("flatten");
    script("help cd\nls --help").exits(0).prints("cd ../weapons").prints("--json");
}

#[test]
fn a_script_from_notepad_runs() {
    assert_eq!(script("\u{FEFF}# note\r\n\r\nCD \"units\r\npwd\r\n").exits(0).stdout, "/units\n");
    script(b"\xFF\xFEp\0w\0d\0").exits(1).complains("line 1 is not UTF-8");
    script("x".repeat(70_000)).exits(1).complains("line 1 has over");
}

#[test]
fn describe_names_the_source_and_what_it_overrides() {
    let kbot = two_contexts();
    run(&kbot, "ctx use mymod").exits(0);
    let run = kbot.run_with_input(&["mount"], "describe units/armcom.fbi").exits(0);
    run.prints("16 bytes").prints("mod.ufo").prints("Overrides:  totala1.hpi");
}

#[test]
fn describe_outlines_tdf_text_up_to_its_first_fault() {
    let kbot = two_games();
    kbot.work.file("base/a.fbi", "[UNITINFO] { unitname=ARMCOM; Side=ARM; }\r\n[BROKEN] { a");
    let run = kbot.run_with_input(&["mount", "base"], "describe a.fbi").exits(0);
    run.prints("[UNITINFO], line 1: 2 fields").prints("ARMCOM").prints("Fault:");
}

#[test]
fn the_diagnoses_work_here_too() {
    let kbot = two_games();
    let shell = |line: &str| kbot.run_with_input(&["mount", "base"], line);
    for line in ["check", "conflicts", "defs units", "diff base mod"] {
        let (piped, direct) = (shell(line), run(&kbot, &format!("mount -C base {line}")));
        assert!(direct.code != Some(2) && !piped.stdout.is_empty(), "{line}: {}", direct.stderr);
        assert_eq!((piped.stdout, piped.code), (direct.stdout, direct.code));
    }
}

#[test]
fn flatten_takes_just_its_target_and_reports_can_name_another_folder() {
    let kbot = two_games();
    kbot.run_with_input(&["mount", "-C", "base"], "flatten out\narchives mod")
        .exits(0)
        .prints("mod.ufo");
    assert_eq!(kbot.work.read("out/units/armcom.fbi"), b"stock commander");
}

#[test]
fn a_folder_that_is_missing_or_named_twice_is_refused_at_once() {
    let kbot = two_games();
    run(&kbot, "mount archivs").exits(1).complains("no such folder or command");
    run(&kbot, "mount -C gone").exits(1).complains("gone");
    run(&kbot, "mount base -C mod").exits(2).complains("once");
}

#[test]
fn it_follows_changes_on_disk_and_ends_when_nobody_reads() {
    let kbot = two_games();
    kbot.work.archive("base/a.ufo", &[("note.txt", "first\n")]);
    let mut command = kbot.command(&["mount", "base"]);
    let mut shell = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = shell.stdin.take().unwrap();
    let mut answers = BufReader::new(shell.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| {
        writeln!(stdin, "{line}").unwrap();
        answers.next().unwrap().unwrap()
    };
    assert_eq!(ask("cat note.txt"), "first");
    kbot.work.archive("base/a.ufo", &[("note.txt", "rewritten in place\n")]);
    assert_eq!(ask("cat note.txt"), "rewritten in place");
    kbot.work.archive("base/b.ufo", &[("note.txt", "added\n")]);
    fs::write(kbot.work.join("base/a.ufo"), "").unwrap();
    assert_eq!(ask("cat note.txt"), "added");

    drop(answers);
    // A process that another test is starting may hold the pipe for a moment more.
    while writeln!(stdin, "pwd").is_ok() {}
    assert!(shell.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn ctrl_c_in_a_job_ends_the_whole_script() {
    let kbot = two_games();
    fs::File::create(kbot.work.join("base/long")).unwrap().set_len(1 << 32).unwrap();
    let mut command = kbot.command(&["mount", "base"]);
    let mut shell = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    shell.stdin.take().unwrap().write_all(b"flatten out\nflatten later -p *.fbi\n").unwrap();
    let is_staging = |item: fs::DirEntry| item.file_name().to_string_lossy().starts_with(".kbot");
    while !fs::read_dir(&kbot.work).unwrap().flatten().any(is_staging) {
        assert!(shell.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::yield_now();
    }
    crate::interrupt(&shell);
    let output = shell.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("stopped after line 1"));
    assert!(
        !kbot.work.listing().iter().any(|path| path.contains("later") || path.contains(".kbot"))
    );
}

#[test]
fn describe_gives_the_order_and_both_picks_of_a_disputed_path_in_kingdoms() {
    use hapi_testkit::raw::{Item, V2};

    let kbot = hapi_testkit::kbot!();
    let dated = |date| V2::of([Item::stored("saber.fbi", "text").dated(date)]).bytes();
    kbot.work.file("a.hpi", dated(86_400 * 2)).file("b.hpi", dated(86_400));
    kbot.run_with_input(&["mount"], "describe saber.fbi\n")
        .exits(0)
        .prints("newest order")
        .prints("overlay picks b.hpi (1970-01-02 00:00:00), newest picks a.hpi (1970-01-03");
}
