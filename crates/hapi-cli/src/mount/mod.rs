//! `kbot mount`: a game folder.

mod archives;
mod cat;
mod detail;
mod diagnose;
mod find;
mod flatten;
mod ls;
mod mounter;
mod options;
mod profile;
mod shell;
mod stats;
mod typed;
mod which;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use hapi_vfs::Limits;

use self::mounter::Mounter;
pub use self::options::MountOptions;
pub use self::typed::Typed;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount C:\\Games\\TA
  kbot mount which units/armcom.fbi -C C:\\Games\\TA")]
pub struct Args {
    /// The game folder
    #[arg(value_name = "DIR")]
    operand: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    typed: Typed,
    #[command(flatten)]
    options: MountOptions,
}

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Show the mount order, and every skipped archive with its reason and remedy
    Archives(archives::Args),
    /// Count files and sizes by source and type, then show the mount order
    Stats(stats::Args),
    /// Write every file that the game can read to one folder
    Flatten(flatten::Args),
    /// List a folder of the game, with each file's size and source
    Ls(ls::Args),
    /// Print the path of every file that matches
    Find(find::Args),
    /// Write the bytes that the game reads at a path to stdout
    Cat(cat::Args),
    /// Show every copy of a path, winner first, and why it wins
    Which(which::Args),
    #[command(flatten)]
    Diagnose(diagnose::Command),
}

impl Args {
    pub fn run(mut self, limits: Limits) -> Result<Status> {
        if let Some(folder) = self.operand {
            ensure!(
                folder.exists(),
                "{}: there is no such folder or command; see `kbot mount --help`",
                folder.display()
            );
            ensure!(self.options.dir.replace(folder).is_none(), options::named_twice());
        }
        let mut mounter = Mounter::new(self.options, self.typed, limits);
        match self.command {
            Some(command) => command.run(&mounter),
            None => mounter.keep_open().and_then(|()| shell::run(mounter)),
        }
    }
}

impl Command {
    fn run(self, mounter: &Mounter) -> Result<Status> {
        match self {
            Command::Archives(args) => args.run(mounter),
            Command::Stats(args) => args.run(mounter),
            Command::Flatten(args) => args.run(mounter),
            Command::Ls(args) => args.run(mounter),
            Command::Find(args) => args.run(mounter),
            Command::Cat(args) => args.run(mounter),
            Command::Which(args) => args.run(mounter),
            Command::Diagnose(command) => command.run(mounter),
        }
    }
}
