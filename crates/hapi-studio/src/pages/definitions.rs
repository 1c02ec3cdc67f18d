//! The definitions in force, and what each displaced.

use hapi_defs::{Definition, Displaced, Kind};
use hapi_vfs::Pattern;
use maud::{Markup, html};

use super::findings::line_link;
use crate::failure::{Failure, Result};
use crate::html::{
    Page, Pager, Section, Tone, count, empty, listed, notice, number, search_box, tab,
};
use crate::routes::{Definitions, Problems, Route};
use crate::search;
use crate::snapshot::Snapshot;

const TABS: [(Kind, &str); 4] = [
    (Kind::Units, "Units"),
    (Kind::Weapons, "Weapons"),
    (Kind::Features, "Features"),
    (Kind::Maps, "Maps"),
];
/// A link leads to the rest.
const LOSERS_SHOWN: usize = 5;

pub fn definitions(snapshot: &Snapshot, route: &Definitions) -> Result<Page> {
    let kind = match route.kind.as_str() {
        "" => Kind::Units,
        name => name.parse().map_err(Failure::bad_address)?,
    };
    let (name, game) = (kind.to_string(), snapshot.definitions());
    let body = html! {
        header.heading {
            div { p.eyebrow { "What the game would load" } h1 { "Definitions" } }
            @if game.is_ok() {
                (search_box(&Definitions::start(snapshot.scope), &[("kind", &name)], "Filter by name", &route.q))
            }
        }
        @match game {
            Ok(game) if route.name.is_empty() => (lists(snapshot, game, kind, route)?),
            Ok(game) => (one(snapshot, game.require(kind, &route.name).map_err(Failure::not_found)?, route)),
            Err(error) => .card { (empty("No definitions to show", html! { span.sentence { (error) "." } })) },
        }
    };
    Ok(Page::new(Section::Definitions, "Definitions", body))
}

fn lists(
    snapshot: &Snapshot,
    game: &hapi_defs::Definitions,
    kind: Kind,
    route: &Definitions,
) -> Result<Markup> {
    let (scope, pattern) = (snapshot.scope, search::for_names(&route.q)?);
    let definitions = game.find(kind, &pattern);
    let pager = Pager::new(definitions.len(), Pager::ROWS, route.page);
    Ok(html! {
        @if !game.problems.is_empty() {
            @let title = format!("The game would stop at {}", count(game.problems.len(), "file"));
            (notice(Tone::Bad, title, html! {
                "These lists go on past the fault. " a href=(Problems::start(scope)) { "See Problems" } "."
            }))
        }
        nav.tabs aria-label="Kinds" { @for (other, label) in TABS {
            @let href = Definitions { kind: other.to_string(), page: None, absent: None, ..route.clone() }.href(scope);
            (tab(&href, other == kind, html! { (label) " " small { (number(game.find(other, &pattern).len())) } }))
        } }
        section.card {
            @if definitions.is_empty() && route.q.is_empty() {
                (empty(&format!("No {kind}"), "The game would load none."))
            } @else if definitions.is_empty() {
                (empty(&format!("No {kind}"), html! { span.sentence { (game.not_found(kind, &pattern)) "." } }))
            } @else {
                (table(kind, pager.of(&definitions).iter().map(|winner| abridged(snapshot, winner, &pattern))))
            }
            (pager.links(|page| Definitions { page, ..route.clone() }.href(scope)))
        }
        @let absent = Vec::from_iter(game.find_absent(kind, &pattern).iter().map(|lost| html! { (lost) "." }));
        @let href = |absent| Definitions { absent, ..route.clone() }.href(scope);
        (listed(Tone::Caution, "Installed, but not in the game", &absent, route.absent, href))
    })
}

/// One definition, with all that it displaced.
fn one(snapshot: &Snapshot, winner: &Definition, route: &Definitions) -> Markup {
    let pager = Pager::new(winner.displaced.len(), Pager::ROWS, route.page);
    html! {
        section.card {
            (table(winner.kind, [rows(snapshot, winner, pager.of(&winner.displaced))]))
            (pager.links(|page| Definitions { page, ..route.clone() }.href(snapshot.scope)))
        }
    }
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

/// A winner and the first few that it displaced. Those that were searched for come first.
fn abridged(snapshot: &Snapshot, winner: &Definition, pattern: &Pattern) -> Markup {
    let mut losers: Vec<&Displaced> = winner.displaced.iter().collect();
    losers.sort_by_key(|loser| !pattern.matches_text(&loser.name));
    let (kind, name) = (winner.kind.to_string(), winner.name.clone());
    let all = Definitions { kind, name, ..Definitions::default() };
    html! {
        (rows(snapshot, winner, losers.iter().copied().take(LOSERS_SHOWN)))
        @if losers.len() > LOSERS_SHOWN {
            tr.displaced {
                @if winner.kind == Kind::Weapons { td {} }
                td colspan="4" {
                    a href=(all.href(snapshot.scope)) { "and " (number(losers.len() - LOSERS_SHOWN)) " more" }
                }
            }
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
            td { b.name { (winner.name) } }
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
