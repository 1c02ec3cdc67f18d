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
    /// Write the benchmark's game, of 500 units and 100 maps, to a new folder
    BenchGame(bench::GameArgs),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fixtures => fixtures::write(),
        Task::Bench(args) => bench::run(args),
        Task::BenchGame(args) => bench::write_game(&args),
    }
}
