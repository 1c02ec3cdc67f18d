//! All that a definition needs, as a tree.

use hapi_defs::{Need, Needs, Severity};
use maud::{Markup, html};

use crate::html::{DEEPEST_INDENT, Pager, badge, section};
use crate::pages::findings::tone;
use crate::pages::places::location_link;
use crate::routes::{Definitions, Route};
use crate::snapshot::Snapshot;

pub fn tree(snapshot: &Snapshot, Needs { needs, .. }: &Needs, route: &Definitions) -> Markup {
    let pager = Pager::new(needs.len(), Pager::ROWS, route.needs);
    let table = html! {
        @if !needs.is_empty() {
            table.tree {
                thead { tr { th.wide { "Name" } th { "Kind" } th { "Found in" } th { "Comes from" } } }
                tbody { @for need in pager.of(needs) { (row(snapshot, need)) } }
            }
        }
        (pager.links(|needs| Definitions { needs, ..route.clone() }.href(snapshot.scope) + "#needs"))
    };
    section("needs", "What it needs", needs.len(), table)
}

fn row(snapshot: &Snapshot, need: &Need) -> Markup {
    let kind = need.kind.kind().filter(|_| need.resolved);
    let page = kind.map(|kind| Definitions::one(kind, need.subject.name()).href(snapshot.scope));
    html! {
        tr {
            td.wide data-depth=((need.depth - 1).min(DEEPEST_INDENT)) {
                a.link[page.is_some()] href=[&page] { (need.name) }
                @if let Some(key) = &need.key { " " small.faint { (key) } }
                @if let Some(problem) = &need.problem {
                    " " (badge(tone(need.severity.unwrap_or(Severity::Note)), problem))
                }
            }
            td.faint { (need.kind) }
            td { @if let Some(at) = &need.location { (location_link(snapshot, at)) } }
            td { @if let Some(at) = &need.location { (snapshot.link(&at.origin)) } }
        }
    }
}
