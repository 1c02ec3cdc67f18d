//! The whole text and JSON of each report on the demo game.
//!
//! After a change that is meant, `SNAPSHOTS=overwrite cargo test --test snapshots` writes them anew.

use std::path::Path;

use hapi_testkit::{Kbot, Run, demo, kbot};

/// Compares both forms of a report with `NAME.txt` and `NAME.json` in `expected`.
#[track_caller]
fn assert_report(kbot: &Kbot, name: &str, command: &str) {
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots/expected");
    for (extension, flag) in [("txt", None), ("json", Some("--json"))] {
        let args: Vec<&str> = command.split(' ').chain(flag).collect();
        let run = Run::of(kbot.command(&args).current_dir(demo().parent().unwrap()));
        let mut output = run.stdout;
        if flag.is_none() {
            let code = run.code.unwrap();
            output = format!("$ kbot {command}\n{output}{}[exit {code}]\n", run.stderr);
        }
        if cfg!(windows) {
            output = output.replace(if flag.is_some() { r"\\" } else { r"\" }, "/");
        }
        let file = expected.join(name).with_extension(extension);
        snapbox::assert_data_eq!(output, snapbox::Data::read_from(&file, None).raw());
    }
}

macro_rules! reports {
    ($($name:ident: $command:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_report(&kbot!(), stringify!($name), $command);
        }
    )*};
}

reports! {
    info: "hpi info demo/Dragons.hpi",
    list: "hpi list demo/rev31.gp3 -v",
    verify: "hpi verify demo/totala1.hpi demo/Walls.ufo",
    archives: "mount archives demo",
    stats: "mount stats demo",
    ls: "mount ls units -C demo",
    find: "mount find *.tdf -C demo",
    which: "mount which units/armcom.fbi -C demo",
    conflicts: "mount conflicts demo --all",
    units: "mount defs units -C demo",
    weapons: "mount defs weapons -C demo",
    features: "mount defs features -C demo",
    maps: "mount defs maps -C demo --fields numplayers",
    needs: "mount needs unit corboar -C demo",
    used_by: "mount used-by weapon demo_laser -C demo",
    check: "mount check demo --all",
    preflight: "mount check demo --with demo/Backup/Balance.ufo",
    fix: "mount fix demo --dry-run",
    diff: "mount diff demo/Balance.ufo demo/Backup/Balance.ufo",
}
