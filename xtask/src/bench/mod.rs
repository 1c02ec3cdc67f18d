//! `cargo xtask bench`: times whole `kbot` processes, beside any peers.

mod agreement;
mod corpus;
mod game;
mod headline;
mod inputs;
mod peer;
mod rows;
mod scaling;
mod stock;
mod studio;
mod timing;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use self::inputs::Inputs;
use self::peer::Peer;
use self::stock::Stock;
use self::timing::Bench;

#[derive(Debug, clap::Args)]
#[command(after_help = peer::HELP)]
pub struct Args {
    #[command(flatten)]
    assets: Assets,
    /// Another tool's command for one job; may be repeated
    #[arg(long = "peer", value_name = "NAME:JOB=COMMAND")]
    peers: Vec<Peer>,
    /// Have this peer pack the archives that everyone then reads [default: kbot]
    #[arg(long, value_name = "NAME")]
    inputs_by: Option<String>,
    /// Instead, time kbot alone on inputs of a usual size and of ten times it
    #[arg(long, conflicts_with = "peers")]
    scaling: bool,
    /// Only the rows whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to time each command
    #[arg(long, default_value = "7")]
    runs: NonZeroUsize,
    /// Where to work; a tmpfs keeps the disk out of it [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// The binary to time [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    kbot: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// The folder to make
    target: PathBuf,
    #[command(flatten)]
    assets: Assets,
}

#[derive(Debug, clap::Args)]
struct Assets {
    /// A folder of game assets [default: generated ones]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// More assets for the game's units and maps, such as scripts, that the other rows leave out
    #[arg(long, value_name = "DIR", requires = "corpus")]
    extras: Option<PathBuf>,
}

impl Assets {
    fn stock(&self) -> Result<Stock> {
        Stock::gather(self.corpus.iter().chain(&self.extras))
    }
}

pub fn write_game(GameArgs { target, assets }: &GameArgs) -> Result<()> {
    fs::create_dir(target).with_context(|| target.display().to_string())?;
    game::write(target, &assets.stock()?, game::FULL_SIZE)
}

pub fn run(args: Args) -> Result<()> {
    let kbot = args.kbot.map_or_else(build_kbot, |path| Ok(std::path::absolute(path)?))?;
    let parent = std::path::absolute(args.work.unwrap_or_else(env::temp_dir))?;
    let work = tempfile::Builder::new().prefix("kbot-bench-").tempdir_in(&parent)?;
    let bench =
        Bench { kbot, work: work.path().to_owned(), runs: args.runs.get(), only: args.only };
    let cores = thread::available_parallelism()?;
    say(format_args!(
        "{cores} cores, working in {}, median of {} runs or more\n",
        parent.display(),
        args.runs
    ));
    let stock = args.assets.stock()?;
    let failures = if args.scaling {
        scaling::run(&bench, &stock)?
    } else {
        let corpus = args.assets.corpus.as_deref();
        let inputs = Inputs::new(&bench, &stock, corpus, &args.peers, args.inputs_by.as_deref())?;
        let failures = headline::run(&bench, &inputs, &args.peers)?;
        studio::run(&bench, &inputs)?;
        failures
    };
    ensure!(failures == 0, "{failures} of the timings failed");
    Ok(())
}

fn build_kbot() -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").context("run this through `cargo xtask`")?);
    ensure!(
        cargo.args(["build", "--release", "--package", "hapi-cli"]).status()?.success(),
        "the build failed"
    );
    let own_path = env::current_exe()?;
    let target = own_path.ancestors().nth(2).context("this program is not in a target folder")?;
    Ok(target.join("release/kbot").with_extension(env::consts::EXE_EXTENSION))
}

#[expect(clippy::print_stdout, reason = "the table is this task's result")]
fn say(line: impl std::fmt::Display) {
    println!("{line}");
}

#[expect(clippy::print_stderr, reason = "details must stay out of the table")]
fn note(line: impl std::fmt::Display) {
    eprintln!("{line}");
}

/// Removes a file or a folder, if there is one.
fn remove(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Ok(fs::remove_dir_all(path)?),
        Ok(_) => Ok(fs::remove_file(path)?),
        Err(_) => Ok(()),
    }
}
