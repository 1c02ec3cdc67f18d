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
use crate::ui::{self, Job, Page, count, number};

/// How much of a long list is shown without `--all`.
const SHORT_LIST: usize = 8;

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

/// The `--all` flag of a command whose lists can be long.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Detail {
    /// Show long lists whole, as JSON always does
    #[arg(short, long)]
    all: bool,
}

impl Detail {
    /// The items to show, and the rest.
    fn split<T>(self, items: &[T]) -> (&[T], &[T]) {
        // "And 1 more" would take the line that it saves.
        items.split_at(if self.all || items.len() <= SHORT_LIST + 1 {
            items.len()
        } else {
            SHORT_LIST
        })
    }

    /// Prints the items to show, and counts the rest.
    pub fn print<T>(self, page: &mut Page, items: &[T], mut print: impl FnMut(&mut Page, &T)) {
        let (shown, rest) = self.split(items);
        shown.iter().for_each(|item| print(page, item));
        print_rest(page, rest.len());
    }
}

fn print_rest(page: &mut Page, rest: usize) {
    if rest > 0 {
        page.styled(ui::FAINT, format_args!("  and {} more", number(rest))).end();
    }
}
