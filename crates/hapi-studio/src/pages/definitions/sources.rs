//! Where definitions come from, and what each displaced.

use hapi_defs::{Definition, Displaced, Kind};
use hapi_vfs::Pattern;
use maud::{Markup, html};

use crate::html::{Pager, number, section};
use crate::pages::exhibits::href;
use crate::pages::places::line_link;
use crate::routes::{Definitions, Route};
use crate::snapshot::Snapshot;

/// A link leads to the rest.
const LOSERS_SHOWN: usize = 5;

/// One definition, with all that it displaced.
pub fn displaced(snapshot: &Snapshot, winner: &Definition, route: &Definitions) -> Markup {
    let pager = Pager::new(winner.displaced.len(), Pager::ROWS, route.page);
    let list = html! {
        (table(winner.kind, [rows(snapshot, winner, pager.of(&winner.displaced))]))
        (pager.links(|page| Definitions { page, ..route.clone() }.href(snapshot.scope) + "#displaced"))
    };
    html! { @if !winner.displaced.is_empty() { (section("displaced", "What it displaces", winner.displaced.len(), list)) } }
}

/// Each winner and the first few that it displaced. Those that were searched for come first.
pub fn abridged(
    snapshot: &Snapshot,
    kind: Kind,
    winners: &[&Definition],
    pattern: &Pattern,
) -> Markup {
    let group = |winner: &&Definition| {
        let mut losers: Vec<&Displaced> = winner.displaced.iter().collect();
        losers.sort_by_key(|loser| !pattern.matches_text(&loser.name));
        html! {
            (rows(snapshot, winner, losers.iter().copied().take(LOSERS_SHOWN)))
            @if losers.len() > LOSERS_SHOWN {
                tr.displaced {
                    @if kind == Kind::Weapons { td {} }
                    td colspan="4" {
                        a href={ (href(snapshot, winner)) "#displaced" } { "and " (number(losers.len() - LOSERS_SHOWN)) " more" }
                    }
                }
            }
        }
    };
    table(kind, winners.iter().map(group))
}

fn table(kind: Kind, groups: impl IntoIterator<Item = Markup>) -> Markup {
    html! {
        table.definitions {
            thead { tr {
                @if kind == Kind::Weapons { th.number { "ID" } }
                th { "Name" } th.wide { "Title" } th { "Defined in" } th { "Comes from" }
            } }
            @for group in groups { tbody { (group) } }
        }
    }
}

fn rows<'a>(
    snapshot: &Snapshot,
    winner: &Definition,
    losers: impl IntoIterator<Item = &'a Displaced>,
) -> Markup {
    let has_ids = winner.kind == Kind::Weapons;
    html! {
        tr {
            @if has_ids { td.number { @if let Some(id) = winner.id { (id) } } }
            td { a href=(href(snapshot, winner)) { b.name { (winner.name) } } }
            td.wide { @if let Some(title) = &winner.title { (title) } }
            td { (line_link(snapshot, &winner.file, &winner.origin, Some(winner.line))) }
            td { (snapshot.link(&winner.origin)) }
        }
        @for loser in losers {
            tr.displaced {
                @if has_ids { td {} }
                td { s.name { (loser.name) } }
                td.wide { "Displaced: " (loser.reason) }
                td { (line_link(snapshot, &loser.file, &loser.origin, Some(loser.line))) }
                td { (snapshot.link(&loser.origin)) }
            }
        }
    }
}
