//! The commands that say what the game will really load.

use super::Mounter;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Mounter) -> anyhow::Result<Status> {
        match self {}
    }
}
