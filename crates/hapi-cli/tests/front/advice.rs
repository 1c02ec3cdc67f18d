//! Advised commands, run as they are shown.

use hapi_testkit::Kbot;

use crate::run;

/// A binary whose working folder holds a game in `folder` with two weapons of one ID.
fn clashing(folder: &str) -> Kbot {
    let kbot = hapi_testkit::kbot!();
    kbot.work.archive(format!("{folder}/totala1.hpi"), &[("weapons/a.tdf", "[LASER] { ID=7; }")]);
    kbot.work.archive(format!("{folder}/mod.ufo"), &[("weapons/b.tdf", "[ZAP] { ID=7; }")]);
    kbot
}

/// The one line of `output` that is a command.
fn advised(output: &str) -> &str {
    let lines =
        Vec::from_iter(output.lines().map(str::trim).filter(|line| line.starts_with("kbot ")));
    assert_eq!(lines.len(), 1, "{output}");
    lines[0]
}

#[test]
fn a_command_names_the_same_game_with_the_same_options() {
    let kbot = clashing("ta");
    let check = |line: &str| advised(&run(&kbot, line).stdout).to_owned();
    assert_eq!(check("mount check ta"), "kbot mount fix ta");
    assert_eq!(
        check("--limit depth=99 mount --first-scan check -C ta --profile 3.1c"),
        "kbot mount fix ta --first-scan --profile 3.1c --limit depth=99"
    );
    run(&kbot, "ctx add . --alias other --game totala").exits(0);
    run(&kbot, "ctx add ta --alias ta --game totala").exits(0);
    let fix = check("mount check --context ta");
    run(&kbot, fix.strip_prefix("kbot ").unwrap()).exits(0);
    assert!(kbot.work.join("ta/0-weapon-ids.ufo").is_file());
}

#[test]
fn the_shell_says_where_to_run_a_command() {
    let kbot = clashing("ta");
    kbot.run_with_input(&["mount", "ta"], "check\nkbot mount fix ta\n")
        .prints("outside this shell, run kbot mount fix ta")
        .complains("this is kbot's own shell");
}

#[cfg(unix)]
#[test]
fn a_command_runs_in_sh_whatever_the_names_and_does_nothing_else() {
    use std::path::Path;
    use std::process::Command;

    use hapi_archive::WriteOptions;
    use hapi_testkit::{Run, pack};

    const FOLDER: &str = "my mod: kbot ctx delete ta; $(touch x)";
    let kbot = clashing(FOLDER);
    let in_sh = |command: &str| {
        let programs = Path::new(env!("CARGO_BIN_EXE_kbot")).parent().unwrap();
        let mut sh = Command::new("/bin/sh");
        sh.args(["-c", command]).current_dir(&kbot.work);
        Run::of(sh.env("PATH", programs).env("HOME", kbot.home.path())).exits(0);
    };
    in_sh(advised(&kbot.run(&["mount", "check", FOLDER]).stdout));
    let untrailed = WriteOptions { trailer: None, ..WriteOptions::default() };
    kbot.work.file(format!("{FOLDER}/!First.ufo"), pack(&[("a.txt", "a")], &untrailed));
    in_sh(advised(&kbot.run(&["mount", "archives", FOLDER]).stdout));
    kbot.run(&["mount", "cat", "a.txt", "-C", FOLDER]).exits(0);
    assert!(kbot.work.join(FOLDER).join("0-weapon-ids.ufo").is_file());
    assert_eq!(std::fs::read_dir(&kbot.work).unwrap().count(), 1);
}

#[test]
fn only_windows_is_told_about_a_backslash_before_a_quote() {
    let failed = run(&hapi_testkit::kbot!(), "mount ls -C gone\"").exits(1);
    assert_eq!(failed.stderr.contains("backslash"), cfg!(windows));
}
