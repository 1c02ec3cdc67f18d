//! `mount defs`, `check`, `conflicts`, `diff`, `fix`, `lift` and `flatten --playable`, on the demo.

mod by_name;
mod check;
mod handing_on;
mod reports;
mod writing;

use std::fs;

use hapi_testkit::{Kbot, Run, demo, kbot};

/// The binary, with a copy of the demo's top level as `game` in its working folder.
fn with_demo() -> Kbot {
    let kbot = kbot!();
    for path in fs::read_dir(demo())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
    {
        kbot.work
            .file(kbot.work.join("game").join(path.file_name().unwrap()), fs::read(&path).unwrap());
    }
    kbot
}

/// Runs `kbot mount` with the words of `line`.
fn mount(kbot: &Kbot, line: &str) -> Run {
    kbot.run(&["mount"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}
