//! Export mod: what installing the workspace would do, and a button to download it.

use hapi_context::remedy_of;
use hapi_defs::{Check, Finding};
use hapi_vfs::report::{Addition, Conflict};
use hapi_vfs::{GamePath, Origin, Source};
use maud::{Markup, html};

use super::banner::{disputed, order};
use super::findings::{FINDINGS_PER_PAGE, cards};
use super::stack::neighbourhood;
use crate::failure::{Failure, Result};
use crate::html::{Icon, Page, Pager, Section, Size, Tone};
use crate::html::{advice, badge, count, empty, listed, notice, number, path_label, tile};
use crate::packed::Packed;
use crate::routes::{Export, ExportDownload, File, Home, Route, Scope, View};
use crate::site::Site;
use crate::snapshot::Snapshot;

const CONTESTS_PER_PAGE: usize = 25;
const TITLE: &str = "Export mod";

pub fn export(site: &Site, route: &Export) -> Result<Page> {
    if !site.has_workspace() {
        return Ok(Page::new(Section::Export, TITLE, invitation()));
    }
    let snapshot = &*site.snapshot(Scope::WithMod)?;
    let source = site.workspace_in(snapshot)?;
    let (origin, check) = (source.origin(), snapshot.check()?);
    let mut additions = check.preflight.iter().flat_map(|preflight| &preflight.additions);
    let addition = additions.find(|addition| addition.origin == origin);
    let addition = addition.ok_or_else(|| Failure::bug("The preflight lacks the workspace."))?;
    let new: Vec<&Finding> =
        check.findings.iter().filter(|finding| finding.new == Some(true)).collect();
    let packed = snapshot.packed(source);
    let body = html! {
        header.heading {
            div {
                p.eyebrow { (TITLE) }
                h1 { (origin.source) }
                p.meta {
                    span.path { (origin.source_path) }
                    @if let Ok(packed) = &packed {
                        span { b { (Size(packed.report.file_size)) } " packed" }
                    }
                    @if let Some(standing) = snapshot.vfs().standing(source.id()).filter(|_| packed.is_ok()) { span { (standing) } }
                    a href=(Home::start(snapshot.scope)) { b { "Browse the game with it" } }
                }
            }
            @if packed.is_ok() {
                a.button.primary href=(ExportDownload::start(Scope::Installed)) { (Icon::Download) "Download " (origin.source) }
            }
        }
        (packing(snapshot, source, &packed, route))
        @if addition.replaces {
            (notice(Tone::Plain, "An archive of this name is installed", "The preflight puts the mod in its place."))
        }
        @if let Some(other) = &addition.stays_beside {
            @let title = format!("Copying it in would not replace {other}");
            (notice(Tone::Caution, title, "This disk tells the two names apart, so both would mount. Remove that one."))
        }
        (totals(snapshot, source, addition, check))
        .columns.even {
            (new_findings(snapshot, &new, route))
            div {
                section.card #stack {
                    header { h2 { "Where it would mount" } }
                    (neighbourhood(snapshot, source))
                }
                (contests(snapshot, addition, route))
            }
        }
    };
    Ok(Page { banner: order(snapshot), ..Page::new(Section::Export, TITLE, body) })
}

/// Every reason why the folder cannot be packed or, if it can, every warning.
fn packing(
    snapshot: &Snapshot,
    source: &Source,
    packed: &Result<&Packed>,
    route: &Export,
) -> Markup {
    let href = |packing| Export { packing, ..*route }.href(Scope::Installed);
    match packed {
        Ok(packed) => {
            let warnings =
                Vec::from_iter(packed.report.warnings.iter().map(|warning| html! { (warning) }));
            let title = format!("Packing gives {}", count(warnings.len(), "warning"));
            listed(Tone::Caution, &title, &warnings, route.packing, href)
        }
        Err(refusal) if source.problems().is_empty() => refusal.notice(),
        Err(_) => {
            let explained = |problem: &hapi_archive::Error| {
                html! {
                    (problem) @if let Some(remedy) = remedy_of(problem) { (advice(&snapshot.advisor, &remedy)) }
                }
            };
            let problems = Vec::from_iter(source.problems().iter().map(explained));
            listed(Tone::Bad, Packed::REFUSAL, &problems, route.packing, href)
        }
    }
}

fn invitation() -> Markup {
    let hint = html! {
        "Start the studio with " code { "--workspace FOLDER" } " to see what your mod would change \
        in the game, and to download it as a .ufo."
    };
    html! {
        header.heading { div { p.eyebrow { "Preflight and pack" } h1 { (TITLE) } } }
        .card { (empty("No workspace", hint)) }
    }
}

fn totals(snapshot: &Snapshot, source: &Source, addition: &Addition, check: &Check) -> Markup {
    let stats = &snapshot.stats().by_source[source.priority()];
    let size = format!("{} before packing", Size(stats.winning.bytes + stats.overridden.bytes));
    let place = &addition.placement;
    let among = format!("of {}", count(place.archives, "archive"));
    let losers = addition.loses.iter().map(|conflict| conflict.paths.len()).sum();
    let errors = check.new_errors.unwrap_or_default();
    let warnings = format!("and {}", count(check.new_warnings.unwrap_or_default(), "new warning"));
    html! {
        .tiles {
            (tile(Tone::Plain, "#contests", "Files", number(addition.files), &size))
            (tile(Tone::Plain, "#stack", "Position", number(place.position), &among))
            (tile(Tone::Caution.if_any(losers), "#contests", "Files that lose", number(losers), "to a different copy"))
            (tile(Tone::Bad.if_any(errors), "#findings", "New errors", number(errors), &warnings))
        }
    }
}

fn new_findings(snapshot: &Snapshot, new: &[&Finding], route: &Export) -> Markup {
    let pager = Pager::new(new.len(), FINDINGS_PER_PAGE, route.page);
    html! {
        div #findings {
            @if new.is_empty() {
                section.card {
                    header { h2 { "New findings" } }
                    (empty("None", "The check finds nothing that the game did not already have."))
                }
            }
            (cards(snapshot, pager.of(new)))
            (pager.links(|page| Export { page, ..*route }.href(Scope::Installed) + "#findings"))
        }
    }
}

/// The paths that the mod shares with other sources, the lost ones first.
fn contests(snapshot: &Snapshot, addition: &Addition, route: &Export) -> Markup {
    let conflicts = addition.loses.iter().chain(&addition.overrides);
    let rows: Vec<(&Conflict, &GamePath)> = conflicts
        .flat_map(|conflict| conflict.paths.iter().map(move |path| (conflict, path)))
        .collect();
    let pager = Pager::new(rows.len(), CONTESTS_PER_PAGE, route.contests);
    html! {
        section.card #contests {
            header { h2 { "Contested files" } }
            @if rows.is_empty() { (empty("None", "No other source has a different copy of any of its files.")) }
            ul.entries { @for (conflict, path) in pager.of(&rows) { (contest(snapshot, &addition.origin, conflict, path)) } }
            (pager.links(|contests| Export { contests, ..*route }.href(Scope::Installed) + "#contests"))
        }
    }
}

fn contest(snapshot: &Snapshot, own: &Origin, conflict: &Conflict, path: &GamePath) -> Markup {
    let outcome = if conflict.winner == *own {
        badge(Tone::Good, format_args!("overrides {}", conflict.loser.source))
    } else {
        badge(Tone::Caution, format_args!("loses to {}", conflict.winner.source))
    };
    html! {
        li {
            h3 { a href=(File::winner(path).tab(View::Layering).href(snapshot.scope)) { (path_label(path)) } (outcome) }
            p.detail { "Because " (conflict.why) "." (disputed(snapshot, path)) }
        }
    }
}
