//! All of one kind, to search, filter and sort.

use hapi_defs::{Definition, Kind, Name};
use hapi_vfs::Pattern;
use maud::{Markup, html};

use super::facets::{self, CATEGORY, WORLD};
use super::sources;
use super::stats::{Stat, summary};
use crate::failure::{Failure, Result};
use crate::html::{Pager, Section, Tone, breakable, count, empty, listed, notice, search_box, tab};
use crate::pages::exhibits::{href, subtitle, thumbnail, title};
use crate::routes::{Definitions, Layout, Problems, Route};
use crate::search;
use crate::snapshot::Snapshot;

/// How many stats are offered to sort by. An address can name any other.
const SORTS_OFFERED: usize = 5;

struct Gallery<'a> {
    snapshot: &'a Snapshot,
    game: &'a hapi_defs::Definitions,
    kind: Kind,
    route: &'a Definitions,
    pattern: Pattern,
    sort: Option<Stat>,
}

pub fn gallery(
    snapshot: &Snapshot,
    game: &hapi_defs::Definitions,
    kind: Kind,
    route: &Definitions,
) -> Result<Markup> {
    let (scope, pattern, sort) = (snapshot.scope, search::for_names(&route.q)?, sort(kind, route)?);
    let found = game.find(kind, &pattern);
    let absent =
        Vec::from_iter(game.find_absent(kind, &pattern).iter().map(|lost| html! { (lost) "." }));
    let gallery = Gallery { snapshot, game, kind, route, pattern, sort };
    Ok(html! {
        (gallery.heading())
        @if !game.problems.is_empty() {
            @let title = format!("The game would stop at {}", count(game.problems.len(), "file"));
            (notice(Tone::Bad, title, html! {
                "These lists go on past the fault. " a href=(Problems::start(scope)) { "See Problems" } "."
            }))
        }
        @if found.is_empty() && route.q.is_empty() {
            .card { (empty(&format!("No {kind}"), "The game would load none.")) }
        } @else if found.is_empty() {
            .card { (empty(&format!("No {kind}"), html! { span.sentence { (game.not_found(kind, &gallery.pattern)) "." } })) }
        } @else {
            .columns.filtered.narrow {
                (facets::menu(scope, &found, kind, route))
                div { (gallery.toolbar()) (gallery.list(facets::filtered(&found, kind, route))) }
            }
        }
        @let href = |absent| Definitions { absent, ..route.clone() }.href(scope);
        (listed(Tone::Caution, "Installed, but not in the game", &absent, route.absent, href))
    })
}

fn sort(kind: Kind, route: &Definitions) -> Result<Option<Stat>> {
    let stat = Stat::all(kind).iter().find(|stat| Name(stat.1) == Name(&route.sort));
    if stat.is_none() && !route.sort.is_empty() {
        let keys = Vec::from_iter(Stat::all(kind).iter().map(|stat| stat.1)).join(", ");
        return Err(Failure::bad_address(format_args!("{}: expected one of {keys}", route.sort)));
    }
    Ok(stat.copied())
}

impl Gallery<'_> {
    fn heading(&self) -> Markup {
        let Gallery { snapshot, game, kind, route, pattern, .. } = self;
        let layout = if route.layout == Some(Layout::Sources) { "sources" } else { "" };
        let kept = [("kind", route.kind.as_str()), ("sort", &route.sort), ("layout", layout)];
        let others = Kind::ALL.into_iter().filter(|other| other != kind && !route.q.is_empty());
        html! {
            header.heading {
                div {
                    p.eyebrow { "What the game would load" }
                    h1 { (Section::Definitions(*kind).label()) }
                }
                .toolbar {
                    @for (other, total) in others.map(|other| (other, game.find(other, pattern).len())) {
                        @let there = Definitions { q: route.q.clone(), ..Definitions::all(other) };
                        @if total > 0 { a.button href=(there.href(snapshot.scope)) { "Also " (count(total, other.noun())) } }
                    }
                    (search_box(&Definitions::start(snapshot.scope), &kept, &format!("Search {kind}"), &route.q))
                }
            }
        }
    }

    fn toolbar(&self) -> Markup {
        let (scope, route) =
            (self.snapshot.scope, Definitions { page: None, ..self.route.clone() });
        let usual = match self.kind {
            Kind::Weapons => "ID",
            Kind::Features => "World",
            Kind::Units | Kind::Maps => "Name",
        };
        let stats = Stat::all(self.kind).iter().copied().take(SORTS_OFFERED);
        html! {
            .switches {
                nav.tabs aria-label="Layout" {
                    @for (layout, label) in [(None, "Gallery"), (Some(Layout::Sources), "Sources")] {
                        (tab(&Definitions { layout, ..route.clone() }.href(scope), layout == route.layout, label))
                    }
                }
                nav.tabs aria-label="Sort by" {
                    span.faint { "Sort by" }
                    @for Stat(label, key) in [Stat(usual, "")].into_iter().chain(stats) {
                        @let is_current = Name(key) == Name(&route.sort);
                        @let next = Definitions { sort: key.into(), reverse: is_current && !route.reverse, ..route.clone() };
                        @let arrow = if key.is_empty() == route.reverse { " ↓" } else { " ↑" };
                        (tab(&next.href(scope), is_current, html! { (label) @if is_current { (arrow) } }))
                    }
                }
            }
        }
    }

    fn sort(&self, definitions: &mut [&Definition]) {
        if self.kind == Kind::Features {
            definitions.sort_by_cached_key(|&own| (WORLD.of(own), CATEGORY.of(own)));
        }
        let Some(stat) = self.sort else {
            if self.route.reverse {
                definitions.reverse();
            }
            return;
        };
        // The largest come first, and those with no value last, whichever way it runs.
        let scale = if self.route.reverse { 1e6 } else { -1e6 };
        let rank = |own: &&Definition| stat.magnitude(own).map(|it| (it * scale) as i64);
        definitions.sort_by_cached_key(|own| rank(own).unwrap_or(i64::MAX));
    }

    fn list(&self, mut definitions: Vec<&Definition>) -> Markup {
        let Gallery { snapshot, kind, route, .. } = *self;
        self.sort(&mut definitions);
        let is_table = route.layout == Some(Layout::Sources);
        let page_len = if is_table { Pager::ROWS } else { Pager::PICTURES };
        let pager = Pager::new(definitions.len(), page_len, route.page);
        let is_palette = kind == Kind::Features && self.sort.is_none();
        let shelf = |own| is_palette.then(|| (WORLD.of(own), CATEGORY.of(own)));
        html! {
            @if definitions.is_empty() {
                .card { (empty(&format!("No {kind}"), "None passes these filters.")) }
            } @else if is_table {
                section.card { (sources::abridged(snapshot, kind, pager.of(&definitions), &self.pattern)) }
            } @else {
                .shelves[is_palette] { @for group in pager.of(&definitions).chunk_by(|a, b| shelf(a) == shelf(b)) {
                    section {
                        @if let Some((world, category)) = shelf(group[0]) { h2.shelf { (world) " " span.faint { "/ " (category) } } }
                        ul.gallery.(kind) { @for definition in group { li { (self.exhibit(definition)) } } }
                    }
                } }
            }
            (pager.links(|page| Definitions { page, ..route.clone() }.href(snapshot.scope)))
        }
    }

    fn exhibit(&self, definition: &Definition) -> Markup {
        let mut others =
            definition.displaced.iter().filter(|lost| Name(&lost.name) != Name(&definition.name));
        let displaced = others.find(|lost| self.pattern.matches_text(&lost.name));
        html! {
            a.exhibit href=(href(self.snapshot, definition)) {
                (thumbnail(self.snapshot, definition))
                b { (breakable(title(definition))) }
                small title=(subtitle(definition)) { @if let Some(id) = definition.id { (id) " · " } (subtitle(definition)) }
                @if let Some(lost) = displaced { small.caution title=(lost.name) { "displaces " (lost.name) } }
                dl { @for (label, value) in summary(definition, self.sort, 2) { dt { (label) } dd { (value) } } }
            }
        }
    }
}
