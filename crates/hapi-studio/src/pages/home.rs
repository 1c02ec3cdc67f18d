//! Home: the totals, the mount order, and the archives that are not in it.

use std::path::Path;

use hapi_defs::Check;
use hapi_vfs::report::{Archives, Stats};
use maud::{Markup, html};

use super::stack::stack;
use crate::failure::Result;
use crate::html::{Page, Pager, Section, Size, Tone};
use crate::html::{advice, badge, count, empty, meter, notice, number, tile};
use crate::routes::{Files, Home, Problems, Route};
use crate::site::Snapshot;

const SKIPPED_PER_PAGE: usize = 20;
const TYPES_SHOWN: usize = 8;

pub fn home(snapshot: &Snapshot, route: &Home) -> Result<Page> {
    let stats = snapshot.stats();
    let report = &stats.archives;
    let name = folder_name(snapshot.vfs.root());
    let body = html! {
        header.heading { div {
            p.eyebrow { (report.game) }
            h1 { (name) }
            p.meta { span.path { (report.base_path) } (rules(report)) }
        } }
        (totals(snapshot))
        @if let Some(first) = report.problems.first() {
            @let title = format!("{} could not be read", count(report.problems.len(), "loose item"));
            (notice(Tone::Bad, title, first.to_string()))
        }
        .columns {
            (stack(snapshot, route))
            div { (skipped(snapshot, route)) (types(stats)) }
        }
    };
    Ok(Page::new(Section::Home, name, body))
}

/// The folder is often given as `.`, which names nothing.
fn folder_name(root: &Path) -> String {
    let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned()
}

fn rules(report: &Archives) -> Markup {
    html! {
        @if let (Some(profile), Some(basis)) = (&report.profile, &report.profile_basis) {
            span { "Profile " b { (profile) } " (" (basis) ")" }
        }
        @if let Some(order) = report.order { span { "Order " b { (order) } } }
        @if let Some(paths) = report.order_disagreements {
            span { "The two orders disagree on " (count(paths, "path")) }
        }
    }
}

fn totals(snapshot: &Snapshot) -> Markup {
    let Stats { total, overridden, archives, .. } = snapshot.stats();
    let (mounted, skipped) = (archives.mount_order.len(), archives.skipped_archives.len());
    let copies = if overridden.files == 1 { "copy" } else { "copies" };
    let losers = format!("with {} {copies} overridden", number(overridden.files));

    html! {
        .tiles {
            (tile(Tone::Plain, Files::PATH, "Files", number(total.files), &format!("{} in the game", Size(total.bytes))))
            (tile(Tone::Plain, "#stack", "Archives mounted", number(mounted), &losers))
            (tile(Tone::Caution.if_any(skipped), "#skipped", "Not mounted", number(skipped), "passed over by the game"))
            @if let Some(Check { errors, warnings, .. }) = snapshot.check_if_done() {
                @let warnings = format!("and {}", count(*warnings, "warning"));
                (tile(Tone::Bad.if_any(*errors), Problems::PATH, "Errors", number(*errors), &warnings))
            } @else {
                (tile(Tone::Plain, Problems::PATH, "Errors", "?", "open Problems to check"))
            }
        }
    }
}

fn skipped(snapshot: &Snapshot, route: &Home) -> Markup {
    let archives = &snapshot.stats().archives.skipped_archives;
    let pager = Pager::new(archives.len(), SKIPPED_PER_PAGE, route.skipped);
    html! {
        section.card #skipped {
            header { h2 { "Not mounted" } }
            @if archives.is_empty() { (empty("Nothing is skipped", "The game passes over no archive here.")) }
            ul.entries {
                @for archive in pager.of(archives) {
                    li {
                        h3 {
                            (snapshot.catalog.link_as(&archive.relative_path, &archive.path))
                            (badge(Tone::Caution, archive.reason))
                        }
                        p.detail.sentence { (archive.detail) }
                        (advice(&snapshot.advisor, &archive.remedy))
                    }
                }
            }
            (pager.links(|skipped| Home { skipped, ..*route }.href() + "#skipped"))
        }
    }
}

fn types(stats: &Stats) -> Markup {
    let named = stats.by_type.iter().filter(|kind| !kind.extension.is_empty());
    let largest: Vec<_> = named.take(TYPES_SHOWN).collect();
    html! {
        @if let Some(first) = largest.first() {
            section.card {
                header { h2 { "Largest file types" } }
                table.types { @for kind in &largest {
                    @let search = Files { q: format!("*.{}", kind.extension), ..Files::default() };
                    tr {
                        td { a href=(search.href()) { "." (kind.extension) } }
                        td.wide { (meter(kind.tally.bytes, first.tally.bytes)) }
                        td.number { (count(kind.tally.files, "file")) }
                        td.number { (Size(kind.tally.bytes)) }
                    }
                } }
            }
        }
    }
}
