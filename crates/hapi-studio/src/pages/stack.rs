//! The mount order, drawn as a stack of slabs with a band of colour for each group.

use hapi_vfs::report::{MountedArchive, SourceStats};
use hapi_vfs::{Group, Source};
use maud::{Markup, html};

use crate::html::{Pager, Tone, badge, empty, meter, number};
use crate::routes::{Home, Route};
use crate::site::Snapshot;

/// How a slab names its source.
type Name<'a> = &'a dyn Fn(&Source) -> Markup;

pub fn stack(snapshot: &Snapshot, route: &Home) -> Markup {
    let sources = snapshot.vfs.sources();
    let pager = Pager::new(sources.len(), Pager::ROWS, route.page);

    let name = |source: &Source| {
        html! {
            (snapshot.catalog.link(&source.origin()))
            @if source.is_added() { (badge(Tone::Plain, "added")) }
        }
    };
    html! {
        section.card #stack {
            header {
                div { h2 { "Mount order" } p { "Highest priority at the top." } }
                p.legend { span.wins { "wins" } span.loses { "overridden" } }
            }
            (bands(snapshot, pager.of(sources), &name))
            @if snapshot.stats().archives.mount_order.is_empty() {
                (empty("No archive is mounted", "Is this the folder that holds the game's .hpi files?"))
            }
            (pager.links(|page| Home { page, ..*route }.href() + "#stack"))
        }
    }
}

/// The part of the stack around `source`.
pub fn neighbourhood(snapshot: &Snapshot, source: &Source) -> Markup {
    const NEIGHBOURS: usize = 2;
    let (sources, middle) = (snapshot.vfs.sources(), source.priority());
    let end = sources.len().min(middle + NEIGHBOURS + 1);
    // It is a mount with the mod in it, which has no pages of its own.
    let name = |source: &Source| html! { span.source { (source.name()) } };
    bands(snapshot, &sources[middle.saturating_sub(NEIGHBOURS)..end], &name)
}

fn bands(snapshot: &Snapshot, sources: &[Source], name: Name<'_>) -> Markup {
    let bands = sources.chunk_by(|a, b| (a.layer(), a.group()) == (b.layer(), b.group()));
    html! { .stack { @for sources in bands { (band(snapshot, sources, name)) } } }
}

fn band(snapshot: &Snapshot, sources: &[Source], name: Name<'_>) -> Markup {
    let first = &sources[0];
    html! {
        @if first.is_loose() && first.layer() > 0 {
            p.parent { "Parent " span.path { (first.path().display()) } }
        }
        .band.(colour(first.group())) {
            h3 { (first.group()) }
            div {
                ol { @for source in sources { (slab(snapshot, source, name)) } }
                @if let Some(note) = mounted(snapshot, first).and_then(|archive| archive.note) {
                    p.note { (note) }
                }
            }
        }
    }
}

fn slab(snapshot: &Snapshot, source: &Source, name: Name<'_>) -> Markup {
    let SourceStats { winning, overridden, .. } = &snapshot.stats().by_source[source.priority()];
    let (wins, files) = (winning.files, winning.files + overridden.files);
    html! {
        li.slab.eclipsed[wins == 0].addition[source.is_added()] {
            span.position { @if let Some(archive) = mounted(snapshot, source) { (archive.position) } }
            span.name { (name(source)) }
            (meter(wins as u64, files as u64))
            span.share {
                @if files == 0 { "no files" } @else { b { (number(wins)) } " of " (number(files)) }
            }
        }
    }
}

/// The report's row for `source`. Each layer starts with its loose files, which have none.
pub fn mounted<'a>(snapshot: &'a Snapshot, source: &Source) -> Option<&'a MountedArchive> {
    let index = || source.priority() - source.layer() - 1;
    (!source.is_loose()).then(|| &snapshot.stats().archives.mount_order[index()])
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
