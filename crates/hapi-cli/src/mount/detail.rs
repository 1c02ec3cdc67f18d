//! How much of a long list is printed.

use crate::ui::{self, Page, number};

/// How much of a long list is shown without `--all`.
const SHORT_LIST: usize = 8;

// The `--all` flag of a command with long lists. A doc comment would become that command's help.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Detail {
    /// Show long lists whole, as JSON always does
    #[arg(short, long)]
    pub all: bool,
}

impl Detail {
    /// The items to show, and the rest.
    pub fn split<T>(self, items: &[T]) -> (&[T], &[T]) {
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

/// Counts the items that are not shown, if there are any.
pub fn print_rest(page: &mut Page, rest: usize) {
    if rest > 0 {
        page.styled(ui::FAINT, format_args!("  and {} more", number(rest))).end();
    }
}
