//! The units, weapons and features in force, and what each displaced.

use hapi_defs::{Definition, Kind};
use hapi_vfs::GamePath;
use maud::{Markup, html};

use super::findings::line_link;
use crate::failure::{Failure, Result};
use crate::html::{Page, Pager, Section, Tone, count, empty, notice, number, search_box, tab};
use crate::routes::{Definitions, Problems, Route};
use crate::search;
use crate::site::Snapshot;

const TABS: [(Kind, &str); 3] =
    [(Kind::Units, "Units"), (Kind::Weapons, "Weapons"), (Kind::Features, "Features")];
/// Any more are counted, and a file's Layering tab has them all.
const LOSERS_SHOWN: usize = 5;

pub fn definitions(snapshot: &Snapshot, route: &Definitions) -> Result<Page> {
    let kind = match route.kind.as_str() {
        "" => Kind::Units,
        name => name.parse().map_err(Failure::bad_address)?,
    };
    let name = kind.to_string();
    let body = html! {
        header.heading {
            div { p.eyebrow { "What the game would load" } h1 { "Definitions" } }
            @if snapshot.definitions().is_ok() {
                (search_box(Definitions::PATH, ("kind", &name), "Filter by name", &route.q))
            }
        }
        @match snapshot.definitions() {
            Ok(all) => (lists(snapshot, all, kind, route)?),
            Err(error) => .card { (empty("No definitions to show", html! { span.sentence { (error) "." } })) },
        }
    };
    Ok(Page::new(Section::Definitions, "Definitions", body))
}

fn lists(
    snapshot: &Snapshot,
    all: &hapi_defs::Definitions,
    kind: Kind,
    route: &Definitions,
) -> Result<Markup> {
    let search = search::parse(&route.q)?;
    let is_wanted = |definition: &&Definition| {
        let losers = definition.displaced.iter().map(|loser| &loser.name);
        let mut names = std::iter::once(&definition.name).chain(&definition.title).chain(losers);
        route.q.is_empty() || names.any(|name| search.occurs_in(&GamePath::new(name)))
    };
    let wanted = |kind| all.of(kind).iter().filter(is_wanted);
    let definitions: Vec<&Definition> = wanted(kind).collect();
    let pager = Pager::new(definitions.len(), Pager::ROWS, route.page);
    Ok(html! {
        @if !all.problems.is_empty() {
            @let title = format!("The game would stop at {}", count(all.problems.len(), "file"));
            (notice(Tone::Bad, title, html! {
                "These lists go on past the fault. " a href=(Problems::PATH) { "See Problems" } "."
            }))
        }
        nav.tabs aria-label="Kinds" { @for (other, label) in TABS {
            @let href = Definitions { kind: other.to_string(), q: route.q.clone(), page: None }.href();
            (tab(&href, other == kind, html! { (label) " " small { (number(wanted(other).count())) } }))
        } }
        section.card {
            @if definitions.is_empty() {
                @let hint = if route.q.is_empty() { "The game would load none." } else { "None has such a name." };
                (empty(&format!("No {kind}"), hint))
            } @else {
                table.definitions {
                    thead { tr {
                        @if kind == Kind::Weapons { th.number { "ID" } }
                        th { "Name" } th.wide { "Title" } th { "Defined in" } th { "Comes from" }
                    } }
                    @for definition in pager.of(&definitions) { (rows(snapshot, definition, kind)) }
                }
            }
            (pager.links(|page| Definitions { page, ..route.clone() }.href()))
        }
    })
}

fn rows(snapshot: &Snapshot, winner: &Definition, kind: Kind) -> Markup {
    let has_ids = kind == Kind::Weapons;
    html! {
        tbody {
            tr {
                @if has_ids { td.number { @if let Some(id) = winner.id { (id) } } }
                td { b { (winner.name) } }
                td.wide { @if let Some(title) = &winner.title { (title) } }
                td { (line_link(snapshot, &winner.file, &winner.origin, Some(winner.line))) }
                td { (snapshot.catalog.link(&winner.origin)) }
            }
            @for loser in winner.displaced.iter().take(LOSERS_SHOWN) {
                tr.displaced {
                    @if has_ids { td {} }
                    td { s { (loser.name) } }
                    td.wide { "Displaced: " (loser.reason) }
                    td { (line_link(snapshot, &loser.file, &loser.origin, Some(loser.line))) }
                    td { (snapshot.catalog.link(&loser.origin)) }
                }
            }
            @if winner.displaced.len() > LOSERS_SHOWN {
                tr.displaced {
                    @if has_ids { td {} }
                    td colspan="4" { "and " (number(winner.displaced.len() - LOSERS_SHOWN)) " more" }
                }
            }
        }
    }
}
