//! The lines that differ between a losing copy and the winner.

use std::time::{Duration, Instant};

use hapi_archive::decode_text;
use maud::{Markup, html};
use similar::{Algorithm, Change, ChangeTag};

use super::text::{LINES_PER_PAGE, LONGEST_TEXT, line};
use super::{Subject, is_text};
use crate::failure::Result;
use crate::html::{Pager, Size, empty};
use crate::routes::{File, Route, View};

const CONTEXT_LINES: usize = 3;
/// After this long the search settles for a diff that is right, but not the shortest.
const PATIENCE: Duration = Duration::from_millis(25);

pub fn diff(Subject { snapshot, route, .. }: &Subject<'_>, loser: &str) -> Result<Markup> {
    let (old, new) = (snapshot.copy(&route.path, loser)?, snapshot.copy(&route.path, "")?);
    if old.size().max(new.size()) > LONGEST_TEXT {
        let hint = html! { "Copies over " (Size(LONGEST_TEXT)) " are left to " code { "kbot mount conflicts" } "." };
        return Ok(empty("Too large to compare here", hint));
    }
    let (old, new) = (old.read()?, new.read()?);
    if old == new {
        return Ok(empty("Nothing", "The two copies are the same, byte for byte."));
    }
    if !is_text(&old) || !is_text(&new) {
        return Ok(empty("The copies differ", "They are not text, so there are no lines to show."));
    }
    let (old, new) = (decode_text(&old), decode_text(&new));
    let rows = rows(&old.lines().collect::<Vec<_>>(), &new.lines().collect::<Vec<_>>());
    if rows.is_empty() {
        return Ok(empty("Only the line ends", "Every line has the same text in both copies."));
    }
    let pager = Pager::new(rows.len(), LINES_PER_PAGE, route.page);
    Ok(html! {
        table.code.diff { @for row in pager.of(&rows) {
            @match row {
                Some(change) => (changed_line(change)),
                None => tr.gap { td colspan="4" { "⋯" } },
            }
        } }
        (pager.links(|page| File { page, ..route.tab(View::Layering) }.href() + "#diff"))
    })
}

/// The changed lines among their neighbours, with `None` where lines are left out.
fn rows<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<Option<Change<&'a str>>> {
    let deadline = Some(Instant::now() + PATIENCE);
    let edits = similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline);
    let mut rows = Vec::new();
    for hunk in similar::group_diff_ops(edits, CONTEXT_LINES) {
        rows.extend(hunk.iter().flat_map(|edit| edit.iter_changes(old, new)).map(Some));
        rows.push(None);
    }
    rows.pop();
    rows
}

fn changed_line(change: &Change<&str>) -> Markup {
    let (class, sign) = match change.tag() {
        ChangeTag::Equal => (None, ""),
        ChangeTag::Delete => (Some("removed"), "−"),
        ChangeTag::Insert => (Some("added"), "+"),
    };
    html! {
        tr class=[class] {
            @for index in [change.old_index(), change.new_index()] {
                th { @if let Some(index) = index { (index + 1) } }
            }
            td.sign { (sign) }
            td { (line(change.value())) }
        }
    }
}
