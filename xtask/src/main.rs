//! Development tasks.

mod fixtures;

use clap::Parser;

/// Development tasks
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write fixtures/demo anew
    Fixtures,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fixtures => fixtures::write(),
    }
}
