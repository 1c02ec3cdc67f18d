//! The commands that say what the game will really load.

mod check;
mod conflicts;
mod defs;
mod diff;
mod findings;
mod fix;
mod grep;
mod kind;
mod lift;
mod manifest;
mod needs;
mod preflight;
mod spreadsheet;
mod used_by;

use hapi_context::Snapshot;
use hapi_defs::Definitions;

use super::Mounter;
use crate::status::Status;
use crate::ui::{self, Job, count};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Grep(grep::Args),
    Conflicts(conflicts::Args),
    Defs(defs::Args),
    Needs(needs::Args),
    UsedBy(used_by::Args),
    Check(check::Args),
    Fix(fix::Args),
    Lift(lift::Args),
    Diff(diff::Args),
    Manifest(manifest::Args),
}

impl Command {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        match self {
            Command::Conflicts(args) => args.run(mounter),
            Command::Defs(args) => args.run(mounter),
            Command::Needs(args) => args.run(mounter),
            Command::UsedBy(args) => args.run(mounter),
            Command::Check(args) => args.run(mounter),
            Command::Fix(args) => args.run(mounter),
            Command::Grep(args) => args.run(mounter),
            Command::Lift(args) => args.run(mounter),
            Command::Diff(args) => args.run(mounter),
            Command::Manifest(args) => args.run(mounter),
        }
    }
}

/// The loaded game, after a warning if the game itself would not get that far.
fn load(snapshot: &Snapshot) -> anyhow::Result<&Definitions> {
    let game = snapshot.definitions(&Job::new("Loading"))?;
    hapi_defs::ensure_game(game.vfs())?;
    if !game.problems.is_empty() {
        let files = count(game.problems.len(), "file");
        ui::warning(format_args!(
            "{files} could not be read to the end; `kbot mount check` says why"
        ));
    }
    Ok(game)
}
