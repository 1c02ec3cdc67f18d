//! Every copy of a path, winner first, and how one of them differs from the winner.

use hapi_vfs::report::Which;
use hapi_vfs::{Date, Group, SourceId};
use maud::{Markup, html};

use super::diff::diff;
use super::subject::Subject;
use crate::html::{Pager, Size, Tone, badge, count, notice};
use crate::pages::findings::SourceFindings;
use crate::pages::stack::colour;
use crate::picture::Medium;
use crate::routes::{File, Route, View};

const COPIES_PER_PAGE: usize = 25;

/// A copy, mounted or not.
struct Row<'a> {
    name: &'a str,
    source: SourceId,
    /// `None` if its archive is not mounted.
    group: Option<Group>,
    size: u64,
    date: Option<Date>,
    wins: bool,
    reason: String,
}

pub fn layering(subject: &Subject<'_>) -> Markup {
    let Subject { snapshot, route, which, .. } = subject;
    let (scope, rows) = (snapshot.scope, rows(which));
    // The winner is compared with this page's copy or, on its own page, with the runner-up.
    let own = rows.iter().position(|row| row.source == subject.holder.id()).unwrap_or(0);
    let rival = rows.get(own.max(1)).filter(|_| !which.layers.is_empty());
    let pager =
        Pager::new(rows.len(), COPIES_PER_PAGE, route.copies.or(Some(own / COPIES_PER_PAGE + 1)));
    let outcome = |row: &Row<'_>| match row.group {
        None => badge(Tone::Caution, "not mounted"),
        Some(_) if row.wins => {
            SourceFindings::of(snapshot, row.source).winner_badge(&which.virtual_path, "wins")
        }
        Some(_) => badge(Tone::Plain, "loses"),
    };
    html! {
        section.card aria-label="Copies" {
            ol.layers { @for row in pager.of(&rows) {
                @let copy = File::copy(&route.path, snapshot.catalog.key(row.source));
                li.(row.group.map_or("unmounted", colour)).winner[row.wins] {
                    div {
                        h3 { (snapshot.link_as(row.name, row.source)) (outcome(row)) }
                        p.detail { (row.reason) }
                    }
                    @if let Some(date) = row.date { span.faint { (date) } }
                    span.faint { (Size(row.size)) }
                    p.actions {
                        @if let Some(rival) = rival.filter(|_| !row.wins) {
                            a.button href=(copy.tab(View::Layering).href(scope))
                                aria-current=[(rival.source == row.source).then_some("true")] { "Compare" }
                        }
                        a.button href=(copy.href(scope)) { "Open" }
                    }
                }
            } }
            (pager.links(|page| File { copies: page.or(Some(1)), ..route.tab(View::Layering) }.href(scope)))
        }
        @if !which.not_searched.is_empty() {
            @let title = format!("Not searched: {}", count(which.not_searched.len(), "skipped archive"));
            (notice(Tone::Caution, title, "Opening more would pass a limit."))
        }
        @if let Some(rival) = rival {
            @if Medium::of(&which.virtual_path).is_some() {
                .columns.even.compared { @for row in [&rows[0], rival] {
                    figure.card {
                        header { h2 { (row.name) } (outcome(row)) }
                        @match subject.shown(snapshot.catalog.key(row.source), View::Layering) {
                            Ok(shown) => (shown.picture),
                            Err(failure) => (failure.notice()),
                        }
                    }
                } }
            }
            section.card #diff {
                header { div {
                    h2 { "What the winner changes" }
                    p.legend { span.removed { (rival.name) } span.added { (rows[0].name) } }
                } }
                (diff(subject, snapshot.catalog.key(rival.source)).unwrap_or_else(|failure| failure.notice()))
            }
        }
    }
}

fn rows(which: &Which) -> Vec<Row<'_>> {
    let beaten = which.layers.get(1).and_then(|runner_up| runner_up.loses_because.as_ref());
    let mounted = which.layers.iter().map(|layer| Row {
        name: &layer.origin.source,
        source: layer.origin.id,
        group: Some(layer.group),
        size: layer.size,
        date: layer.date,
        wins: layer.loses_because.is_none(),
        reason: match (&layer.loses_because, beaten) {
            (Some(why), _) => format!("Loses because {why}."),
            (None, Some(why)) => format!("Wins because {why}."),
            (None, None) => "The only mounted copy.".into(),
        },
    });
    let skipped = which.skipped_copies.iter().map(|copy| Row {
        name: &copy.archive.relative_path,
        source: copy.archive.id,
        group: None,
        size: copy.size,
        date: None,
        wins: false,
        reason: format!("Skipped: {}.", copy.archive.detail),
    });
    mounted.chain(skipped).collect()
}
