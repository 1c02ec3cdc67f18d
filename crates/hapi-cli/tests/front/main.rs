//! Contexts, the shell, completions and the MCP command, through the real binary.

mod advice;
mod contexts;
mod contexts_file;
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
mod shell;
#[cfg(unix)]
mod terminal;

use hapi_testkit::{Kbot, Run};

/// Runs a command line that needs no quoting.
fn run(kbot: &Kbot, line: &str) -> Run {
    kbot.run(&line.split(' ').collect::<Vec<_>>())
}

/// Sends what Ctrl-C sends.
#[cfg(unix)]
fn interrupt(child: &std::process::Child) {
    let script = format!("kill -INT {}", child.id());
    Run::of(std::process::Command::new("sh").args(["-c", &script])).exits(0);
}

/// A binary whose working folder holds the games `base` and `mod`.
fn two_games() -> Kbot {
    let kbot = hapi_testkit::kbot!();
    let base = [
        ("units/ARMCOM.fbi", "stock commander"),
        ("units/armpw.fbi", "stock peewee"),
        ("maps/Two Words.ota", "a map"),
    ];
    kbot.work.archive("base/totala1.hpi", &base);
    kbot.work.archive("mod/mod.ufo", &[("units/armcom.fbi", "modded commander")]);
    kbot
}

/// [`two_games`], with `base` as the current context and `mod` as its child.
fn two_contexts() -> Kbot {
    let kbot = two_games();
    run(&kbot, "ctx add base --alias ta --game TotalA --version 3.1c").exits(0);
    run(&kbot, "ctx add mod --alias mymod --game custom --parent ta").exits(0);
    kbot
}
