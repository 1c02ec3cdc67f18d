//! `kbot gaf`, `kbot tnt` and `kbot 3do`, through the real binary.

mod gaf;
mod lint;
mod model;
mod tnt;

use hapi_testkit::assets::{self, Pixels};
use hapi_testkit::{Kbot, Run};

/// Runs a command line that has no spaces inside its arguments.
fn run(kbot: &Kbot, line: &str) -> Run {
    kbot.run(&line.split(' ').collect::<Vec<_>>())
}

/// A `kbot` whose folder `game` holds the files, and a palette in which a grey is its index.
fn with_game(files: &[(&str, Vec<u8>)]) -> Kbot {
    let kbot = hapi_testkit::kbot!();
    kbot.work.archive(
        "game/totala1.hpi",
        &[files, &[("palettes/palette.pal", assets::grey_palette())]].concat(),
    );
    kbot
}

/// The picture that a command writes to stdout.
fn picture(kbot: &Kbot, line: &str) -> Pixels {
    Pixels::of(&run(kbot, line).exits(0).bytes)
}

/// An `.ota` that lacks nothing, whose one schema holds the starts and then `rest`.
fn settings(starts: &[(i32, i32)], rest: &str) -> Vec<u8> {
    let special = |(number, (x, z)): (u32, &(i32, i32))| {
        format!("[special{number}]{{specialwhat=StartPos{number};XPos={x};ZPos={z};}}\n")
    };
    let specials: String = (1..).zip(starts).map(special).collect();
    format!(
        "[GlobalHeader]{{missionname=Isle;missiondescription=Small;planet=Green;size=1 x 1;numplayers={};
         [Schema 0]{{Type=Network 1;[specials]{{\n{specials}}}{rest}}}}}",
        starts.len()
    )
    .into()
}
