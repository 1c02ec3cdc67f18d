//! What the commands owe to a pipe, and to someone who copies a command from them.

use hapi_testkit::Run;

use crate::{mount, with_game};

#[test]
fn a_closed_pipe_neither_stops_the_work_nor_hides_a_failure() {
    let kbot = with_game();
    kbot.work.file("game/bad.ufo", "not an archive");
    for line in [
        "mount check game",
        "mount check game --json",
        "mount diff game/base.hpi game/mod.ufo",
        "mount flatten game out -p *.txt -p *.absent",
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let run = Run::of(kbot.command(&line.split(' ').collect::<Vec<_>>()).stdout(writer));
        assert!(!run.exits(1).stderr.contains("pipe"), "{line}");
    }
    assert_eq!(kbot.work.read("out/readme.txt"), b"loose");
}

#[test]
fn a_remedys_command_has_the_real_path_and_a_line_of_its_own() {
    let kbot = with_game();
    let path = format!("game/{}.ufo", "long name ".repeat(8));
    kbot.work.file(&path, [kbot.work.read("game/mod.ufo"), b"\r\n".into()].concat());
    for line in ["archives game", "check game"] {
        mount(&kbot, line).prints(&format!("  kbot hpi repack \"{path}\" -t \"{path}\"\n"));
    }
}
