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
#[command(defer = true)]
pub enum Command {
    /// Print the lines that hold some text, in the files that the game reads; exit 1 if there are none
    Grep(grep::Args),
    /// Show the paths that several sources hold with different bytes, by winner and loser
    Conflicts(conflicts::Args),
    /// Show the units, weapons, features or maps in force, with their fields and what each displaced
    Defs(defs::Args),
    /// Show all that a unit, weapon, feature or map needs, and where each part comes from
    Needs(needs::Args),
    /// Show what refers directly to a unit, weapon, feature, map or file, builders included
    UsedBy(used_by::Args),
    /// Look for faults that stop the game or cost it a unit, weapon, map or button; errors give exit 1
    Check(check::Args),
    /// Give clashing weapons free IDs and clashing units free buttons, in one archive; no mod changes
    Fix(fix::Args),
    /// Pack units or maps with all that they need, to install in another game
    Lift(lift::Args),
    /// Compare two games, archives or manifests: for multiplayer, by values and by files; exit 1 if they differ
    Diff(diff::Args),
    /// Describe a game in a small file, for a friend to compare with theirs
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
