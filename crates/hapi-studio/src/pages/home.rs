//! Home: the totals, the mount order, and the archives that are not in it.

use std::path::Path;

use hapi_defs::Check;
use hapi_vfs::report::{Archives, Stats};
use maud::{Markup, html};

use super::stack::stack;
use crate::failure::Result;
use crate::html::{Page, Pager, Section, Size, Tone};
use crate::html::{advice, badge, count, empty, listed, meter, number, path_label, tile};
use crate::routes::{File, Files, Home, Problems, Route, View};
use crate::snapshot::Snapshot;

const SKIPPED_PER_PAGE: usize = 20;
const DISPUTES_PER_PAGE: usize = 10;
const TYPES_SHOWN: usize = 8;

pub fn home(snapshot: &Snapshot, route: &Home) -> Result<Page> {
    let report = &snapshot.stats().archives;
    let name = folder_name(snapshot.vfs().root());
    let body = html! {
        header.heading { div {
            p.eyebrow { (report.game) }
            h1 { (name) }
            p.meta { span.path { (report.base_path) } (rules(report)) }
        } }
        (totals(snapshot))
        (unreadable(snapshot, route))
        .columns {
            (stack(snapshot, route))
            div { (disputes(snapshot, route)) (skipped(snapshot, route)) (types(snapshot)) }
        }
    };
    Ok(Page::new(Section::Home, name, body))
}

/// The folder is often given as `.`, which names nothing.
fn folder_name(root: &Path) -> String {
    if root.as_os_str().is_empty() {
        return "No game folder".into();
    }
    let root = dunce::canonicalize(root).unwrap_or_else(|_| root.to_owned());
    root.file_name().unwrap_or(root.as_os_str()).to_string_lossy().into_owned()
}

fn rules(report: &Archives) -> Markup {
    html! {
        @if let (Some(profile), Some(basis)) = (&report.profile, &report.profile_basis) {
            span { "Profile " b { (profile) } " (" (basis) ")" }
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
            (tile(Tone::Plain, &Files::start(snapshot.scope), "Files", number(total.files), &format!("{} in the game", Size(total.bytes))))
            (tile(Tone::Plain, "#stack", "Archives mounted", number(mounted), &losers))
            (tile(Tone::Caution.if_any(skipped), "#skipped", "Not mounted", number(skipped), "passed over by the game"))
            @if let Some(Check { errors, warnings, .. }) = snapshot.check_if_done() {
                @let warnings = format!("and {}", count(*warnings, "warning"));
                (tile(Tone::Bad.if_any(*errors), &Problems::start(snapshot.scope), "Errors", number(*errors), &warnings))
            } @else {
                (tile(Tone::Plain, &Problems::start(snapshot.scope), "Errors", "?", "open Problems to check"))
            }
        }
    }
}

fn unreadable(snapshot: &Snapshot, route: &Home) -> Markup {
    let problems = Vec::from_iter(snapshot.vfs().problems().map(|problem| html! { (problem) }));
    let title = format!("{} could not be read", count(problems.len(), "loose item"));
    let href = |problems| Home { problems, ..*route }.href(snapshot.scope);
    listed(Tone::Bad, &title, &problems, route.problems, href)
}

/// The paths on which Kingdoms' two orders pick different copies.
fn disputes(snapshot: &Snapshot, route: &Home) -> Markup {
    let (disputes, scope) = (snapshot.vfs().disputes(), snapshot.scope);
    let pager = Pager::new(disputes.len(), DISPUTES_PER_PAGE, route.disputes);
    html! {
        @if !disputes.is_empty() {
            section.card #disputes {
                header { h2 { "Disputed paths" } }
                ul.entries { @for dispute in pager.of(disputes) {
                    @let copy = File::copy(&dispute.path, snapshot.catalog.key(dispute.overlay.origin.id));
                    li {
                        h3 { a href=(copy.tab(View::Layering).href(scope)) { (path_label(&dispute.path)) } }
                        p.detail.sentence { (dispute) }
                    }
                } }
                (pager.links(|disputes| Home { disputes, ..*route }.href(scope) + "#disputes"))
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
                            (snapshot.link_as(&archive.relative_path, archive.id))
                            (badge(Tone::Caution, archive.reason))
                        }
                        p.detail.sentence { (archive.detail) }
                        (advice(&snapshot.advisor, &archive.remedy))
                    }
                }
            }
            (pager.links(|skipped| Home { skipped, ..*route }.href(snapshot.scope) + "#skipped"))
        }
    }
}

fn types(snapshot: &Snapshot) -> Markup {
    let named = snapshot.stats().by_type.iter().filter(|kind| !kind.extension.is_empty());
    let largest: Vec<_> = named.take(TYPES_SHOWN).collect();
    html! {
        @if let Some(first) = largest.first() {
            section.card {
                header { h2 { "Largest file types" } }
                table.types { @for kind in &largest {
                    @let search = Files { q: format!("*.{}", kind.extension), ..Files::default() };
                    tr {
                        td { a href=(search.href(snapshot.scope)) { "." (kind.extension) } }
                        td.wide { (meter(kind.tally.bytes, first.tally.bytes)) }
                        td.number { (count(kind.tally.files, "file")) }
                        td.number { (Size(kind.tally.bytes)) }
                    }
                } }
            }
        }
    }
}
