//! Every copy of a path, winner first, and how one of them differs from the winner.

use hapi_vfs::Group;
use maud::{Markup, html};

use super::Subject;
use super::diff::diff;
use crate::html::{Pager, Size, Tone, badge, prose};
use crate::pages::stack::colour;
use crate::routes::{File, Route, View};

const COPIES_PER_PAGE: usize = 25;

/// A copy, mounted or not.
struct Row<'a> {
    name: &'a str,
    host_path: &'a str,
    /// `None` if its archive is not mounted.
    group: Option<Group>,
    size: u64,
    /// `None` for the winner.
    loses_because: Option<String>,
}

pub fn layering(subject: &Subject<'_>) -> Markup {
    let Subject { snapshot, route, which, .. } = subject;
    let mounted = which.layers.iter().map(|layer| Row {
        name: &layer.origin.source,
        host_path: &layer.origin.source_path,
        group: Some(layer.group),
        size: layer.size,
        loses_because: layer.loses_because.as_ref().map(ToString::to_string),
    });
    let skipped = which.skipped_copies.iter().map(|copy| Row {
        name: &copy.archive.relative_path,
        host_path: &copy.archive.path,
        group: None,
        size: copy.size,
        loses_because: Some(copy.archive.detail.to_string()),
    });
    let rows: Vec<Row<'_>> = mounted.chain(skipped).collect();

    // The winner is compared with this page's copy or, on its own page, with the runner-up.
    let own_path = subject.holder.origin().source_path;
    let own = rows.iter().position(|row| row.host_path == own_path).unwrap_or(0);
    let rival = rows.get(own.max(1)).filter(|_| !which.layers.is_empty());
    let pager =
        Pager::new(rows.len(), COPIES_PER_PAGE, route.copies.or(Some(own / COPIES_PER_PAGE + 1)));
    let key = |row: &Row<'_>| snapshot.catalog.key(row.host_path).unwrap_or_default();
    html! {
        section.card aria-label="Copies" {
            ol.layers { @for row in pager.of(&rows) {
                @let copy = File::copy(&route.path, key(row));
                li.(row.group.map_or("unmounted", colour)).winner[row.loses_because.is_none()] {
                    div {
                        h3 { (snapshot.catalog.link_as(row.name, row.host_path)) (outcome(row)) }
                        p.detail { (reason(row, rows.get(1))) }
                    }
                    span.faint { (Size(row.size)) }
                    p.actions {
                        @if let (Some(rival), Some(_)) = (rival, &row.loses_because) {
                            a.button href=(copy.tab(View::Layering).href())
                                aria-current=[std::ptr::eq(rival, row).then_some("true")] { "Compare" }
                        }
                        a.button href=(copy.href()) { "Open" }
                    }
                }
            } }
            (pager.links(|page| File { copies: page.or(Some(1)), ..route.tab(View::Layering) }.href()))
        }
        @if let Some(rival) = rival {
            section.card #diff {
                header { div {
                    h2 { "What the winner changes" }
                    p.legend { span.removed { (rival.name) } span.added { (rows[0].name) } }
                } }
                (diff(subject, key(rival)).unwrap_or_else(|failure| failure.notice()))
            }
        }
    }
}

fn outcome(row: &Row<'_>) -> Markup {
    match (row.group, &row.loses_because) {
        (None, _) => badge(Tone::Caution, "not mounted"),
        (_, None) => badge(Tone::Good, "wins"),
        (_, Some(_)) => badge(Tone::Plain, "loses"),
    }
}

fn reason(row: &Row<'_>, runner_up: Option<&Row<'_>>) -> Markup {
    let beaten =
        runner_up.filter(|row| row.group.is_some()).and_then(|row| row.loses_because.as_ref());
    html! {
        @match (&row.loses_because, beaten) {
            (Some(why), _) if row.group.is_none() => { "Skipped: " (prose(why)) "." }
            (Some(why), _) => { "Loses because " (why) "." }
            (None, Some(why)) => { "Wins because " (why) "." }
            (None, None) => "The only mounted copy.",
        }
    }
}
