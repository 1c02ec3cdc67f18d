//! How any page points to a unit, a weapon, a feature or a map.

use hapi_defs::{Definition, Definitions, Kind, UsedBy, User};
use maud::{Markup, Render, html};

use super::places::location_link;
use crate::html::{Icon, Pager, breakable, count, empty, section};
use crate::routes::{self, PageNumber, Route, Thumbnail};
use crate::snapshot::Snapshot;

pub fn href(snapshot: &Snapshot, definition: &Definition) -> String {
    routes::Definitions::one(definition.kind, &definition.name).href(snapshot.scope)
}

/// What a player calls it. A feature's title is only "Tree" or "Wreckage", so it goes by name.
pub fn title(definition: &Definition) -> &str {
    let title = definition.title.as_deref().filter(|title| !title.trim().is_empty());
    title
        .filter(|_| matches!(definition.kind, Kind::Units | Kind::Weapons))
        .unwrap_or(&definition.name)
}

/// Whichever of its name and its title [`title`] is not.
pub fn subtitle(definition: &Definition) -> &str {
    let mut both = [definition.title.as_deref().unwrap_or_default(), &definition.name].into_iter();
    both.find(|other| *other != title(definition) && !other.is_empty()).unwrap_or_default()
}

pub fn thumbnail(snapshot: &Snapshot, definition: &Definition) -> Markup {
    let route = Thumbnail::of(definition.kind, &definition.name);
    html! { img.(definition.kind) src=(route.href(snapshot.scope)) alt="" loading="lazy"; }
}

/// An item of `ul.chips`, for a name that may lead nowhere.
pub fn chip(
    snapshot: &Snapshot,
    game: &Definitions,
    kind: Kind,
    name: &str,
    note: impl Render,
) -> Markup {
    html! {
        li { @match game.get(kind, name) {
            Some(definition) => a.chip href=(href(snapshot, definition)) {
                (thumbnail(snapshot, definition)) b { (breakable(title(definition))) } small { (note) }
            },
            None => .chip { span.void { "?" } b { (name) } small.bad { (note) ", not defined" } },
        } }
    }
}

/// A card of all that refers to something.
pub fn users(
    snapshot: &Snapshot,
    game: &Definitions,
    heading: &str,
    report: &UsedBy,
    page: PageNumber,
    page_href: impl Fn(PageNumber) -> String,
) -> Markup {
    let users =
        Vec::from_iter(report.used_by.chunk_by(|a, b| (a.kind, &a.name) == (b.kind, &b.name)));
    let pager = Pager::new(users.len(), Pager::PICTURES, page);
    let how = |uses: &[User]| {
        let way = |user: &User| user.page.map(|page| format!("page {page}")).or(user.key.clone());
        let mut ways = Vec::from_iter(uses.iter().filter_map(way));
        ways.dedup();
        match &ways[..] {
            [] => uses[0].kind.to_string(),
            [first, rest @ ..] if rest.len() > 1 => format!("{first} and {} more", rest.len()),
            few => few.join(", "),
        }
    };
    let list = html! {
        @if users.is_empty() && report.unreadable.is_empty() { (empty("Nothing", "No definition or build page in force names it.")) }
        ul.chips { @for uses in pager.of(&users) {
            @let User { kind, name, location, .. } = &uses[0];
            @match kind.kind() {
                Some(kind @ (Kind::Units | Kind::Weapons)) => (chip(snapshot, game, kind, name, html! { (name) " · " (how(uses)) })),
                Some(kind) => (chip(snapshot, game, kind, name, how(uses))),
                None => li { .chip {
                    span.void { (Icon::File) }
                    b { (name.rsplit('/').next().unwrap_or(name)) }
                    small { @match location { Some(at) => (location_link(snapshot, at)), None => "built in" } }
                } },
            }
        } }
        @if let [first, ..] = &report.unreadable[..] {
            p.banner {
                (count(report.unreadable.len(), "file")) " cannot be read, and may use it too, such as "
                (location_link(snapshot, first)) "."
            }
        }
        (pager.links(|page| page_href(page) + "#users"))
    };
    section("users", heading, users.len(), list)
}

/// Links to some definitions, and a count of the rest.
pub fn links(snapshot: &Snapshot, definitions: &[&Definition]) -> Markup {
    const SHOWN: usize = 12;
    html! {
        @for (index, definition) in definitions.iter().take(SHOWN).enumerate() {
            @if index > 0 { ", " }
            a.link href=(href(snapshot, definition)) { (definition.name) }
        }
        @if definitions.len() > SHOWN { " and " (definitions.len() - SHOWN) " more" }
    }
}

/// The definitions in force that are in one copy of a file, or whose terrain it is.
pub fn held_by<'a>(
    snapshot: &'a Snapshot,
    path: &hapi_vfs::GamePath,
    source: hapi_vfs::SourceId,
) -> Vec<&'a Definition> {
    let Ok(game) = snapshot.definitions() else { return Vec::new() };
    let all = Kind::ALL.into_iter().flat_map(|kind| game.of(kind));
    let wins = snapshot.vfs().get(path).is_some_and(|file| file.source().id() == source);
    let map = game.get(Kind::Maps, path.file_stem());
    let map = map.filter(|map| wins && game.terrain_of(map).path.as_ref() == Some(path));
    all.filter(|own| own.origin.id == source && own.file == *path).chain(map).collect()
}
