//! The `kbot mount` commands that show and flatten a game folder, through the real binary.

#[cfg(unix)]
mod faults;
mod files;
mod flatten;
#[cfg(unix)]
mod host;
mod kingdoms;
mod options;
mod output;
mod profile;
mod real;
mod reports;
mod skipped;

use hapi_testkit::{Kbot, Run, kbot};
use serde_json::Value;

/// A working folder with `game/`, where `units/a.fbi` has two mounted copies and a skipped one.
fn with_game() -> Kbot {
    let kbot = kbot!();
    kbot.work
        .archive("game/base.hpi", &[("Units/A.fbi", "base"), ("Units/B.fbi", "b")])
        .archive("game/mod.ufo", &[("units/a.fbi", "modded")])
        .archive("game/old/mod.ufo", &[("units/a.fbi", "old"), ("units/gone.fbi", "")])
        .file("game/Readme.txt", "loose");
    kbot
}

/// Runs `kbot mount` with arguments that hold no spaces.
fn mount(kbot: &Kbot, args: &str) -> Run {
    kbot.run(&["mount"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

/// The string at `key` in each object of an array.
#[track_caller]
fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}

/// Stdout's lines, without their alignment.
fn rows(run: &Run) -> Vec<String> {
    run.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
