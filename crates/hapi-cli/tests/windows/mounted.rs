//! Commands that replace an archive of the game that they have mounted. Windows refuses that while
//! the archive is open or mapped.

use hapi_testkit::{Kbot, Run, demo, kbot};

use crate::run;

fn with_demo() -> Kbot {
    let kbot = kbot!();
    for entry in std::fs::read_dir(demo()).unwrap().flatten().filter(|entry| entry.path().is_file())
    {
        let copy = std::path::Path::new("game").join(entry.file_name());
        kbot.work.file(copy, std::fs::read(entry.path()).unwrap());
    }
    kbot
}

fn on_command_line(kbot: &Kbot, command: &str) -> Run {
    run(kbot, &format!("mount {command} -C game"))
}

/// The shell first reads every archive, and keeps its mount.
fn in_shell(kbot: &Kbot, command: &str) -> Run {
    kbot.run_with_input(&["mount", "game"], format!("defs weapons\ndefs units\n{command}\n"))
}

#[test]
fn a_second_fix_replaces_the_first() {
    for start in [on_command_line, in_shell] {
        let kbot = with_demo();
        start(&kbot, "fix").exits(0).prints("Wrote");
        let first = kbot.work.read("game/0-weapon-ids.ufo");

        kbot.work.archive("game/zap.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=200;} [ZIP]{ID=200;}")]);
        start(&kbot, "fix").exits(0).prints("ZAP");
        assert!(kbot.work.read("game/0-weapon-ids.ufo") != first);
    }
}

#[test]
fn a_forced_lift_replaces_an_archive_of_the_game() {
    for start in [on_command_line, in_shell] {
        let kbot = with_demo();
        start(&kbot, "lift unit ARMLARK --as OWN --for game -t game/own.ufo").exits(0);
        let first = kbot.work.read("game/own.ufo");

        start(&kbot, "lift unit CORMULE --as OWN --for game -t game/own.ufo --force").exits(0);
        assert!(kbot.work.read("game/own.ufo") != first);
    }
}
