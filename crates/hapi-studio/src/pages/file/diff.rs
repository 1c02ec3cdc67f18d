//! The lines that differ between a losing copy and the winner.

use std::ops::Range;

use hapi_archive::decode_text;
use imara_diff::{Algorithm, Diff, InternedInput};
use maud::{Markup, html};

use super::subject::{Subject, is_text};
use super::text::{LINES_PER_PAGE, LONGEST_TEXT, line};
use crate::failure::Result;
use crate::html::{Pager, Size, empty, number};
use crate::routes::{File, Route, View};

const CONTEXT_LINES: usize = 3;
/// The search for a diff grows faster than its input. A large mission has 10,000 lines.
const MOST_LINES: usize = 30_000;

/// A line's index in the loser and in the winner. A gap is in neither.
type Row = (Option<usize>, Option<usize>);
const GAP: Row = (None, None);

pub fn diff(Subject { snapshot, route, .. }: &Subject<'_>, loser: &str) -> Result<Markup> {
    let (old, new) = (snapshot.copy(&route.path, loser)?, snapshot.copy(&route.path, "")?);
    if old.has_same_bytes(&new)? {
        return Ok(empty("Nothing", "The two copies are the same, byte for byte."));
    }
    if old.size().max(new.size()) > LONGEST_TEXT {
        return Ok(too_large());
    }
    let (old, new) = (old.read()?, new.read()?);
    if !is_text(&old) || !is_text(&new) {
        return Ok(empty("The copies differ", "They are not text, so there are no lines to show."));
    }
    let (old, new) = (decode_text(&old), decode_text(&new));
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    if old.len().max(new.len()) > MOST_LINES {
        return Ok(too_large());
    }
    if old == new {
        return Ok(empty("Only the line ends", "Every line has the same text in both copies."));
    }
    let rows = rows(&old, &new);
    let pager = Pager::new(rows.len(), LINES_PER_PAGE, route.page);
    Ok(html! {
        table.code.diff { @for &row in pager.of(&rows) { (render(row, &old, &new)) } }
        (pager.links(|page| File { page, ..route.tab(View::Layering) }.href(snapshot.scope) + "#diff"))
    })
}

fn too_large() -> Markup {
    let limits = format!("The limit is {} or {} lines.", Size(LONGEST_TEXT), number(MOST_LINES));
    empty("The copies differ, and are too large to show how", limits)
}

/// The changed lines among their neighbours.
fn rows(old: &[&str], new: &[&str]) -> Vec<Row> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);

    let indices = |range: Range<u32>| range.start as usize..range.end as usize;
    let (mut all, mut old_end, mut new_end) = (Vec::new(), 0, 0);
    for hunk in diff.hunks() {
        let (removed, added) = (indices(hunk.before), indices(hunk.after));
        all.extend((old_end..removed.start).map(Some).zip((new_end..).map(Some)));
        (old_end, new_end) = (removed.end, added.end);
        all.extend(removed.map(|index| (Some(index), None)));
        all.extend(added.map(|index| (None, Some(index))));
    }
    all.extend((old_end..old.len()).map(Some).zip((new_end..).map(Some)));

    let is_near_change = |at: usize| {
        let mut near = all[at.saturating_sub(CONTEXT_LINES)..]
            .iter()
            .take(at.min(CONTEXT_LINES) + 1 + CONTEXT_LINES);
        near.any(|(old, new)| old.is_none() || new.is_none())
    };
    let mut rows: Vec<Row> =
        (0..all.len()).map(|at| if is_near_change(at) { all[at] } else { GAP }).collect();
    rows.dedup();
    rows
}

fn render(row: Row, old: &[&str], new: &[&str]) -> Markup {
    let (class, sign, text) = match row {
        (Some(_), Some(index)) => (None, "", new[index]),
        (Some(index), None) => (Some("removed"), "−", old[index]),
        (None, Some(index)) => (Some("added"), "+", new[index]),
        GAP => return html! { tr.gap { td colspan="4" { "⋯" } } },
    };
    html! {
        tr class=[class] {
            @for index in [row.0, row.1] { th { @if let Some(index) = index { (index + 1) } } }
            td.sign { (sign) }
            td { @if class.is_some() { (with_trailing_space(text)) } @else { (line(text)) } }
        }
    }
}

/// A changed line, with a mark for each space at its end, where it could not be seen.
fn with_trailing_space(text: &str) -> Markup {
    let (words, spaces) = text.split_at(text.trim_end().len());
    let marks: String = spaces.chars().map(|space| if space == '\t' { '→' } else { '·' }).collect();
    html! { (line(words)) @if !marks.is_empty() { mark title="Trailing space" { (line(&marks)) } } }
}
