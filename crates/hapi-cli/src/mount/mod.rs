//! `kbot mount`: a game folder.

mod archives;
mod cat;
mod diagnose;
mod find;
mod flatten;
mod ls;
mod mounter;
mod options;
mod profile;
mod stats;
mod which;

use anyhow::Result;
use hapi_vfs::Limits;

use self::mounter::Mounter;
pub use self::options::MountOptions;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount which units/armcom.fbi -C C:\\Games\\TA")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: MountOptions,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Archives(archives::Args),
    Stats(stats::Args),
    Flatten(flatten::Args),
    Ls(ls::Args),
    Find(find::Args),
    Cat(cat::Args),
    Which(which::Args),
    #[command(flatten)]
    Diagnose(diagnose::Command),
}

impl Args {
    pub fn run(self, limits: Limits) -> Result<Status> {
        self.command.run(&Mounter::new(self.options, limits))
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
