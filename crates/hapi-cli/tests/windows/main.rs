//! The faults that only Windows has: files that are held open, long paths, and a disk that ignores
//! case.

#![cfg(windows)]

mod held;
mod mounted;
mod paths;

use hapi_testkit::{Kbot, Run, kbot};

/// The binary beside `mod`, and `game/mod.ufo`, which is an earlier state of that folder.
fn with_mod() -> Kbot {
    let kbot = kbot!();
    kbot.work.file("mod/units/a.fbi", "new").archive("game/mod.ufo", &[("units/a.fbi", "old")]);
    kbot
}

/// Runs a line that has no spaces inside any of its arguments.
fn run(kbot: &Kbot, line: &str) -> Run {
    kbot.run(&line.split(' ').collect::<Vec<_>>())
}
