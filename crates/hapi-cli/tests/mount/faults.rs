//! Write failures in the middle of `flatten` and `fix`.

use std::process::Command;

use hapi_testkit::{Kbot, Run, demo, kbot};

/// Runs `kbot mount` on the demo, after the shell commands in `setup`.
fn mount_after(kbot: &Kbot, setup: &str, line: &str) -> Run {
    let script = format!(r#"ulimit -c 0; {setup} exec "$0" mount {line} -C "$1""#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_kbot")]).arg(demo());
    Run::of(shell.current_dir(&kbot.work).env("HOME", kbot.home.path()))
}

#[test]
fn after_a_failed_write_every_named_file_is_whole_and_running_again_finishes() {
    for (line, blocks) in
        [("flatten -t out", 1), ("flatten -t out --playable", 1), ("fix -t out/0.ufo", 0)]
    {
        let clean = kbot!();
        mount_after(&clean, "", line).exits(0);
        let kbot = kbot!();
        mount_after(&kbot, &format!("ulimit -f {blocks};"), line).exits(1);
        for path in kbot.work.listing() {
            assert!(!path.contains(".kbot-partial"), "{line}: {path}");
            let is_whole = || kbot.work.read(&path) == clean.work.read(&path);
            assert!(path.ends_with('/') || is_whole(), "{line}: {path}");
        }

        mount_after(&kbot, "", line).exits(0);
        assert_eq!(kbot.work.listing(), clean.work.listing(), "{line}");
    }
}
