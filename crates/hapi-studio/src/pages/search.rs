//! A search through the game's files, the archives' names, and what is not mounted.

use hapi_archive::ErrorKind;
use hapi_vfs::{GamePath, Pattern, Skipped};
use maud::{Markup, html};

use super::files::{row, table};
use crate::catalog::Holder;
use crate::failure::Result;
use crate::html::{Icon, Page, Pager, Section, Size, Tone};
use crate::html::{badge, count, empty, notice, path_label, search_box};
use crate::routes::{File, Files, Home, Route};
use crate::search::parse;
use crate::snapshot::Snapshot;

const ARCHIVES_PER_PAGE: usize = 10;

pub fn search(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    let (vfs, scope, pattern) = (snapshot.vfs(), snapshot.scope, parse(&route.q)?);
    let hits: Vec<&GamePath> =
        snapshot.paths().iter().filter(|path| pattern.occurs_in(path)).collect();
    let is_archive =
        |holder: &Holder<'_>| !matches!(holder, Holder::Mounted(own) if own.is_loose());
    let is_named = |holder: &Holder<'_>| pattern.occurs_in(&GamePath::new(holder.name()));
    let named: Vec<Holder<'_>> = Holder::all(vfs).filter(is_archive).filter(is_named).collect();
    let unmounted = Unmounted::find(vfs.skipped(), &pattern);

    let pager = Pager::new(hits.len(), Pager::ROWS, route.page);
    let shown = pager.of(&hits).iter().filter_map(|path| vfs.get(path));
    let body = html! {
        header.heading {
            div {
                nav.crumbs aria-label="Folders" { a href=(Files::start(scope)) { "Files" } }
                h1 { "Search" }
                p.meta {
                    span { (count(hits.len(), "file")) " in the game for " b { (route.q) } }
                    @if !unmounted.hits.is_empty() {
                        a href="#unmounted" { "and " (count(unmounted.hits.len(), "file")) " not mounted" }
                    }
                }
            }
            (search_box(&Files::start(scope), &[], "Part of a path, or a glob", &route.q))
        }
        @if unmounted.unsearched > 0 {
            @let title = format!("Not searched: {}", count(unmounted.unsearched, "skipped archive"));
            (notice(Tone::Caution, title, html! {
                "Opening more would pass a limit. " a href={ (Home::start(scope)) "#skipped" } { "See Not mounted" }
            }))
        }
        @if !named.is_empty() { (archives(snapshot, &named, route)) }
        @if !hits.is_empty() {
            section.card {
                (table(snapshot, shown.map(|file| row(snapshot, &file.into(), true))))
                (pager.links(|page| Files { page, ..route.clone() }.href(scope)))
            }
        } @else if named.is_empty() && unmounted.hits.is_empty() {
            .card { (empty("No file matches", html! { "Type any part of a path, or a glob such as " code { "arm*.fbi" } "." })) }
        }
        @if !unmounted.hits.is_empty() { (unmounted.card(snapshot, route)) }
    };
    Ok(Page::new(Section::Files, format!("Search for {}", route.q), body))
}

fn archives(snapshot: &Snapshot, named: &[Holder<'_>], route: &Files) -> Markup {
    let pager = Pager::new(named.len(), ARCHIVES_PER_PAGE, route.archives);
    html! {
        section.card {
            header { h2 { "Archives" } }
            ul.entries { @for &holder in pager.of(named) {
                li { h3 {
                    (snapshot.link_as(holder.name(), holder.id()))
                    @match holder {
                        Holder::Mounted(_) => (badge(Tone::Plain, "mounted")),
                        Holder::Skipped(_) => (badge(Tone::Caution, "not mounted")),
                    }
                } }
            } }
            (pager.links(|archives| Files { archives, ..route.clone() }.href(snapshot.scope)))
        }
    }
}

/// What a search finds in the archives that are not mounted.
#[derive(Default)]
struct Unmounted<'a> {
    hits: Vec<(&'a Skipped, hapi_archive::Entry<'a>)>,
    /// How many were left closed because of a limit.
    unsearched: usize,
}

impl<'a> Unmounted<'a> {
    fn find(skipped: &'a [Skipped], pattern: &Pattern) -> Unmounted<'a> {
        let mut found = Unmounted::default();
        for archive in skipped {
            match archive.open() {
                Ok(tree) => {
                    let hits = tree
                        .files()
                        .filter(|file| file.is_visible() && pattern.occurs_in(&file.path()));
                    found.hits.extend(hits.map(|file| (archive, file)));
                }
                Err(error) => {
                    found.unsearched +=
                        usize::from(matches!(error.kind(), ErrorKind::Limit { .. }));
                }
            }
        }
        found
    }

    fn card(&self, snapshot: &Snapshot, route: &Files) -> Markup {
        let pager = Pager::new(self.hits.len(), Pager::ROWS, route.unmounted);
        let href =
            |unmounted| Files { unmounted, ..route.clone() }.href(snapshot.scope) + "#unmounted";
        html! {
            section.card #unmounted {
                header { h2 { "In archives that are not mounted" } }
                table {
                    thead { tr { th.wide { "Name" } th { "Archive" } th { "Skipped for" } th.number { "Size" } } }
                    tbody { @for (archive, file) in pager.of(&self.hits) {
                        @let copy = File::copy(file.path(), snapshot.catalog.key(archive.id()));
                        tr {
                            td.wide { a.item href=(copy.href(snapshot.scope)) { (Icon::File) (path_label(&file.path())) } }
                            td { (snapshot.link_as(archive.relative_path().as_str(), archive.id())) }
                            td { (badge(Tone::Caution, archive.reason().code())) }
                            td.number { (Size(file.size())) }
                        }
                    } }
                }
                (pager.links(href))
            }
        }
    }
}
