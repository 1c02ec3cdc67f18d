//! Development tasks.

mod bench;
mod fixtures;

use clap::Parser;

/// Development tasks
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write fixtures/demo anew
    Fixtures,
    /// Time kbot, beside any peers
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fixtures => fixtures::write(),
        Task::Bench(args) => bench::run(args),
    }
}
