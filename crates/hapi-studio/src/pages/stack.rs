//! The mount order, drawn as a stack of slabs with a band of colour for each group.

use hapi_vfs::report::{MountedArchive, SourceStats};
use hapi_vfs::{Group, Source};
use maud::{Markup, html};

use crate::html::{Pager, Tone, badge, empty, meter, number};
use crate::routes::{Home, Route};
use crate::snapshot::Snapshot;

pub fn stack(snapshot: &Snapshot, route: &Home) -> Markup {
    let sources = snapshot.vfs().sources();
    let pager = Pager::new(sources.len(), Pager::ROWS, route.page);
    html! {
        section.card #stack {
            header {
                div { h2 { "Mount order" } p { "Highest priority at the top." } }
                p.legend { span.wins { "wins" } span.loses { "overridden" } }
            }
            (bands(snapshot, pager.of(sources)))
            @if snapshot.stats().archives.mount_order.is_empty() {
                (empty("No archive is mounted", "Is this the folder that holds the game's .hpi files?"))
            }
            (pager.links(|page| Home { page, ..*route }.href(snapshot.scope) + "#stack"))
        }
    }
}

/// The part of the stack around `source`.
pub fn neighbourhood(snapshot: &Snapshot, source: &Source) -> Markup {
    const NEIGHBOURS: usize = 2;
    let (sources, middle) = (snapshot.vfs().sources(), source.priority());
    let end = sources.len().min(middle + NEIGHBOURS + 1);
    bands(snapshot, &sources[middle.saturating_sub(NEIGHBOURS)..end])
}

fn bands(snapshot: &Snapshot, sources: &[Source]) -> Markup {
    let bands = sources.chunk_by(|a, b| (a.layer(), a.group()) == (b.layer(), b.group()));
    html! { .stack { @for sources in bands { (band(snapshot, sources)) } } }
}

fn band(snapshot: &Snapshot, sources: &[Source]) -> Markup {
    let first = &sources[0];
    html! {
        @if first.is_loose() && first.layer() > 0 {
            p.parent { "Parent " span.path { (first.path().display()) } }
        }
        .band.(colour(first.group())) {
            h3 { (first.group()) }
            div {
                ol { @for source in sources { (slab(snapshot, source)) } }
                @if let Some(note) = mounted(snapshot, first).and_then(|archive| archive.note) {
                    p.note { (note) }
                }
            }
        }
    }
}

fn slab(snapshot: &Snapshot, source: &Source) -> Markup {
    let SourceStats { winning, overridden, .. } = &snapshot.stats().by_source[source.priority()];
    let (wins, files) = (winning.files, winning.files + overridden.files);
    html! {
        li.slab.eclipsed[wins == 0].addition[source.is_added()] {
            span.position { @if let Some(archive) = mounted(snapshot, source) { (archive.position) } }
            span.name {
                (snapshot.link(&source.origin()))
                @if source.is_added() { (badge(Tone::Plain, "added")) }
            }
            (meter(wins as u64, files as u64))
            span.share {
                @if files == 0 { "no files" } @else { b { (number(wins)) } " of " (number(files)) }
            }
        }
    }
}

/// The report's row for `source`. Loose files have none.
pub fn mounted<'a>(snapshot: &'a Snapshot, source: &Source) -> Option<&'a MountedArchive> {
    let rows = &snapshot.stats().archives.mount_order;
    rows.binary_search_by_key(&source.id(), |row| row.id).ok().map(|index| &rows[index])
}

/// The CSS class that gives a group its colour.
pub fn colour(group: Group) -> &'static str {
    match group {
        Group::Loose => "loose",
        Group::Patch => "patch",
        Group::Ccx => "ccx",
        Group::Ufo => "ufo",
        Group::Hpi => "hpi",
        _ => "late",
    }
}
