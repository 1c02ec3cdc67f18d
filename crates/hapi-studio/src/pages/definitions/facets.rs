//! The filters beside a gallery.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use hapi_defs::{Definition, Kind, Name};
use maud::{Markup, html};

use crate::html::{number, tab};
use crate::routes::{Definitions, Route, Scope};

/// The commonest are offered. An address can name any other.
const VALUES_OFFERED: usize = 30;

#[derive(Clone, Copy)]
pub struct Facet {
    label: &'static str,
    /// The field that it reads. With none, it is the name of the source.
    key: Option<&'static str>,
    choice: fn(&mut Definitions) -> &mut String,
}

const SIDE: Facet =
    Facet { label: "All sides", key: Some("side"), choice: |route| &mut route.side };
pub const WORLD: Facet =
    Facet { label: "All worlds", key: Some("world"), choice: |route| &mut route.world };
const PLANET: Facet = Facet { key: Some("planet"), ..WORLD };
pub const CATEGORY: Facet =
    Facet { label: "All categories", key: Some("category"), choice: |route| &mut route.category };
const ARCHIVE: Facet =
    Facet { label: "All archives", key: None, choice: |route| &mut route.archive };

impl Facet {
    fn all(kind: Kind) -> &'static [Facet] {
        match kind {
            Kind::Units => &[SIDE, ARCHIVE],
            Kind::Weapons => &[ARCHIVE],
            Kind::Features => &[WORLD, CATEGORY, ARCHIVE],
            Kind::Maps => &[PLANET, ARCHIVE],
        }
    }

    pub fn of(self, definition: &Definition) -> Name<Cow<'_, str>> {
        let source = Some(Cow::from(&definition.origin.source));
        let value = self.key.map_or(source, |key| definition.value(key));
        Name(value.filter(|value| !value.is_empty()).unwrap_or("(none)".into()))
    }

    fn chosen(self, route: &Definitions) -> String {
        std::mem::take((self.choice)(&mut route.clone()))
    }

    fn choosing(self, value: &str, route: &Definitions) -> Definitions {
        let mut route = Definitions { page: None, ..route.clone() };
        value.clone_into((self.choice)(&mut route));
        route
    }
}

/// Those that have every value that `route` chooses.
pub fn filtered<'a>(
    all: &[&'a Definition],
    kind: Kind,
    route: &Definitions,
) -> Vec<&'a Definition> {
    let mut kept = all.to_vec();
    for facet in Facet::all(kind) {
        let chosen = facet.chosen(route);
        kept.retain(|definition| chosen.is_empty() || facet.of(definition) == Name(&chosen));
    }
    kept
}

/// Each facet's values, counted under the choices of the others.
pub fn menu(scope: Scope, all: &[&Definition], kind: Kind, route: &Definitions) -> Markup {
    let list = |facet: Facet| {
        let (chosen, unchosen) = (facet.chosen(route), facet.choosing("", route));
        let (candidates, mut counts) =
            (filtered(all, kind, &unchosen), BTreeMap::<_, usize>::new());
        candidates
            .iter()
            .for_each(|definition| *counts.entry(facet.of(definition)).or_default() += 1);
        let (mut offered, chosen) = (Vec::from_iter(counts), Name(chosen));
        let left_off = offered.len().saturating_sub(VALUES_OFFERED);
        offered.sort_by_key(|(value, total)| (*value != chosen, Reverse(*total)));
        offered.truncate(VALUES_OFFERED);
        offered.sort();
        html! {
            (tab(&unchosen.href(scope), chosen.0.is_empty(), html! { b { (facet.label) } small { (number(candidates.len())) } }))
            @for (value, total) in offered {
                @let href = facet.choosing(value.as_str(), route).href(scope);
                (tab(&href, value == chosen, html! { span { (value) } small { (number(total)) } }))
            }
            @if left_off > 0 { a { span.faint { "and " (number(left_off)) " smaller" } } }
        }
    };
    html! { nav.facets aria-label="Filters" { @for &facet in Facet::all(kind) { (list(facet)) } } }
}
