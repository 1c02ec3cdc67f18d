//! The commands that say what the game will really load.

mod check;
mod conflicts;
mod defs;
mod diff;
mod fix;
mod preflight;

use super::Mounter;
use crate::status::Status;
use crate::ui::{self, Page, number};

/// How much of a long list is shown without `--all`.
const SHORT_LIST: usize = 8;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Conflicts(conflicts::Args),
    Defs(defs::Args),
    Check(check::Args),
    Fix(fix::Args),
    Diff(diff::Args),
}

impl Command {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        match self {
            Command::Conflicts(args) => args.run(mounter),
            Command::Defs(args) => args.run(mounter),
            Command::Check(args) => args.run(mounter),
            Command::Fix(args) => args.run(mounter),
            Command::Diff(args) => args.run(mounter),
        }
    }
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
