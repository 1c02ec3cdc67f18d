//! Units, weapons, features and maps: a gallery of each kind, and a page for each one.

mod facets;
mod gallery;
mod lint;
mod menu;
mod needs;
mod one;
mod sources;
mod stats;

use hapi_defs::Kind;
use maud::html;

use crate::failure::{Failure, Result};
use crate::html::{Page, Section, advice, empty};
use crate::routes::Definitions;
use crate::snapshot::Snapshot;

pub fn definitions(snapshot: &Snapshot, route: &Definitions) -> Result<Page> {
    let kind = match route.kind.as_str() {
        "" => Kind::Units,
        name => name.parse().map_err(Failure::bad_address)?,
    };
    let (section, route) =
        (Section::Definitions(kind), &Definitions { kind: kind.to_string(), ..route.clone() });
    let body = match snapshot.require_definitions() {
        Ok(game) if route.name.is_empty() => gallery::gallery(snapshot, game, kind, route)?,
        Ok(game) => return one::page(snapshot, game, game.require(kind, &route.name)?, route),
        Err(error) => html! {
            header.heading { h1 { (section.label()) } }
            .card { (empty("No definitions to show", html! { span.sentence { (error) "." } })) }
            @if let Some(remedy) = error.remedy() { (advice(&snapshot.advisor, &remedy)) }
        },
    };
    Ok(Page::new(section, section.label(), body))
}
