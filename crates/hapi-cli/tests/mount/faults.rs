//! Write failures and kills in the middle of `flatten` and `fix`.

use std::process::Command;

use hapi_testkit::{Kbot, Run, demo, kbot};

/// With this, a write past the limit fails as on a full disk. Without, it kills the process.
const SURVIVE: &str = "trap '' XFSZ;";

/// Runs `kbot mount` on the demo, after the shell commands in `setup`.
fn mount_after(kbot: &Kbot, setup: &str, line: &str) -> Run {
    let script = format!(r#"ulimit -c 0; {setup} exec "$0" mount {line} -C "$1""#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_kbot")]).arg(demo());
    Run::of(shell.current_dir(&kbot.work).env("HOME", kbot.home.path()))
}

#[test]
fn after_a_failed_write_or_a_kill_every_named_file_is_whole_and_running_again_finishes() {
    for (line, blocks) in
        [("flatten -t out", 1), ("flatten -t out --playable", 1), ("fix -t out/0.ufo", 0)]
    {
        let clean = kbot!();
        mount_after(&clean, "", line).exits(0);
        for (trap, code) in [(SURVIVE, Some(1)), ("", None)] {
            let kbot = kbot!();
            let run = mount_after(&kbot, &format!("{trap} ulimit -f {blocks};"), line);
            assert_eq!(run.code, code, "{line}: {}", run.stderr);
            let (staged, named): (Vec<_>, Vec<_>) =
                kbot.work.listing().into_iter().partition(|path| path.contains(".kbot-partial"));
            assert_eq!(staged.is_empty(), code.is_some(), "{line}");
            for path in named.iter().filter(|path| !path.ends_with('/')) {
                assert!(kbot.work.read(path) == clean.work.read(path), "{line}: {path}");
            }

            mount_after(&kbot, "", line).exits(0);
            assert_eq!(kbot.work.listing(), clean.work.listing(), "{line}");
        }
    }
}
