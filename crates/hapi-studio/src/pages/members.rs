//! The files of one archive or folder, and whether the game reads each.

use hapi_archive::{Entry, Member, Tree, Visibility};
use maud::{Markup, html};

use super::banner::disputed;
use super::findings::SourceFindings;
use crate::catalog::Holder;
use crate::failure::Result;
use crate::html::{
    Icon, Pager, Size, Tone, badge, count, empty, number, path_label, search_box, tab,
};
use crate::routes::{Archive, File, Route, Show, View};
use crate::search;
use crate::snapshot::Snapshot;

/// The tabs, each with its word in a query.
const TABS: [(Option<Show>, &str, &str); 3] = [
    (None, "", "All"),
    (Some(Show::Used), "used", "In use"),
    (Some(Show::Overridden), "overridden", "Overridden"),
];

pub fn members(
    snapshot: &Snapshot,
    holder: Holder<'_>,
    tree: &Tree,
    route: &Archive,
) -> Result<Markup> {
    let (scope, search) = (snapshot.scope, search::parse(&route.q)?);
    let found = tree.files().filter(|file| route.q.is_empty() || search.occurs_in(&file.path()));
    let found: Vec<(Entry<'_>, Option<Show>)> =
        found.map(|file| (file, standing(snapshot, holder, file))).collect();
    let under =
        |show: Option<Show>| found.iter().filter(move |(_, own)| show.is_none() || *own == show);
    let files: Vec<Entry<'_>> = under(route.show).map(|&(file, _)| file).collect();
    let pager = Pager::new(files.len(), Pager::ROWS, route.page);
    let word = TABS.iter().find(|(show, ..)| *show == route.show).map_or("", |&(_, word, _)| word);
    Ok(html! {
        @if let Holder::Mounted(_) = holder {
            nav.tabs aria-label="Members" { @for (show, _, label) in TABS {
                @let href = Archive { show, page: None, ..route.clone() }.href(scope);
                (tab(&href, show == route.show, html! { (label) " " small { (number(under(show).count())) } }))
            } }
        }
        section.card {
            header {
                div { h2 { "Members" } p { (count(files.len(), "file")) ", in stored order." } }
                (search_box(&Archive::start(scope), &[("name", &route.name), ("show", word)], "Filter members", &route.q))
            }
            @if files.is_empty() { (empty("No members", "There is no file to list.")) } @else {
                (table(snapshot, holder, pager.of(&files)))
            }
            (pager.links(|page| Archive { page, ..route.clone() }.href(scope)))
        }
    })
}

/// Which tab, besides the first, lists the file.
fn standing(snapshot: &Snapshot, holder: Holder<'_>, file: Entry<'_>) -> Option<Show> {
    let Holder::Mounted(source) = holder else { return None };
    let winner = snapshot.vfs().get(file.path()).filter(|_| file.is_visible())?;
    Some(if winner.source().id() == source.id() { Show::Used } else { Show::Overridden })
}

fn table(snapshot: &Snapshot, holder: Holder<'_>, files: &[Entry<'_>]) -> Markup {
    // Only the members on this page are described, since each costs a read.
    let members: Vec<Member> = files.iter().copied().map(Member::from).collect();
    let has_page = |member: &Member| {
        let is_known = matches!(holder, Holder::Skipped(_)) || snapshot.vfs().is_file(&member.path);
        is_known && member.visibility == Visibility::Visible
    };
    let has_dates = members.iter().any(|member| member.date.is_some());
    let findings = SourceFindings::of(snapshot, holder.id());
    html! {
        table {
            thead { tr {
                th.wide { "Path" } th { "In the game" } @if has_dates { th { "Date (UTC)" } }
                th { "Method" } th.number { "Size" }
            } }
            tbody { @for member in &members {
                @let copy = File::copy(&member.path, snapshot.catalog.key(holder.id()));
                @let href = has_page(member).then(|| copy.href(snapshot.scope));
                tr {
                    td.wide { a.item href=[href] { (Icon::File) (path_label(&member.path)) } }
                    td { (fate(snapshot, holder, &findings, member, &copy)) (disputed(snapshot, &member.path)) }
                    @if has_dates { td.faint { (member.date.and_then(date).unwrap_or_default()) } }
                    td.faint { @match member.method {
                        Some(method) => (method),
                        None => (badge(Tone::Bad, "damaged")),
                    } }
                    td.number { (Size(member.size)) }
                }
            } }
        }
    }
}

/// Whether the game reads this member.
fn fate(
    snapshot: &Snapshot,
    holder: Holder<'_>,
    findings: &SourceFindings<'_>,
    member: &Member,
    copy: &File,
) -> Markup {
    match (member.visibility, holder, snapshot.vfs().get(&member.path)) {
        (Visibility::Shadowed, ..) => badge(Tone::Caution, "hidden by a later duplicate"),
        (Visibility::UnusableName, ..) => badge(Tone::Caution, "unusable name"),
        (_, Holder::Skipped(_), _) => badge(Tone::Plain, "not mounted"),
        (_, _, None) => badge(Tone::Plain, "not read"),
        (_, _, Some(winner)) if winner.source().id() == holder.id() => {
            findings.winner_badge(&member.path, "wins")
        }
        (_, _, Some(winner)) => html! {
            a.badge.plain href=(copy.tab(View::Layering).href(snapshot.scope)) {
                "loses to " (winner.source().name())
            }
        },
    }
}

fn date(unix_time: u64) -> Option<String> {
    let time = jiff::Timestamp::from_second(unix_time.try_into().ok()?).ok()?;
    Some(time.strftime("%Y-%m-%d %H:%M:%S").to_string())
}
