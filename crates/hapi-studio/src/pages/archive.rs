//! One archive, mounted or not, or the loose files of a game folder.

use hapi_archive::{
    Archive, Entry, Game, Header, Member, OpenOptions, Trailer, Tree, Verdict, Visibility,
};
use hapi_vfs::{Skipped, Source};
use maud::{Markup, html};

use super::files::path_label;
use super::stack::{colour, mounted};
use crate::catalog::Holder;
use crate::failure::Result;
use crate::html::{Icon, Page, Pager, Section, Size, Tone};
use crate::html::{advice, badge, count, empty, facts, notice, number, search_box};
use crate::routes::{self, File, Problems, Route, View};
use crate::search;
use crate::site::Snapshot;

pub fn archive(snapshot: &Snapshot, route: &routes::Archive) -> Result<Page> {
    let holder = snapshot.catalog.get(&route.name)?;
    let (origin, game) = (holder.origin(), snapshot.vfs.rules().game);
    let is_loose = matches!(holder, Holder::Mounted(source) if source.is_loose());
    let title = if is_loose { "Loose files" } else { &origin.source };
    let problems = Problems { archive: route.name.clone(), ..Problems::default() };
    let body = html! {
        header.heading { div {
            nav.crumbs aria-label="Lists" {
                @match holder {
                    Holder::Mounted(_) => a href="/#stack" { "Mount order" },
                    Holder::Skipped(_) => a href="/#skipped" { "Not mounted" },
                }
            }
            h1 { (title) }
            p.meta {
                span.path { (origin.source_path) }
                @if let Holder::Mounted(source) = holder { (place(snapshot, source)) }
            }
        } a.button href=(problems.href()) { "Its problems" } }
        @match holder {
            Holder::Skipped(skipped) => (refusal(snapshot, skipped)),
            Holder::Mounted(source) => {
                @if let Some(note) = mounted(snapshot, source).and_then(|archive| archive.note) {
                    (notice(Tone::Plain, "Mounted late", note))
                }
            }
        }
        @match (holder.archive(), holder) {
            (Some(archive), _) => (metadata(archive, game)),
            (None, Holder::Skipped(skipped)) => {
                @let opened = OpenOptions { limits: *snapshot.vfs.limits(), ..OpenOptions::default() }.open(skipped.path());
                .card { (verdict(&Verdict::of(opened.as_ref(), game), true)) }
            }
            (None, Holder::Mounted(_)) => {}
        }
        @if let Some(tree) = holder.tree() { (members(snapshot, holder, tree, route)?) }
    };
    Ok(Page::new(Section::Home, title, body))
}

fn place(snapshot: &Snapshot, source: &Source) -> Markup {
    let stats = &snapshot.stats().by_source[source.priority()];
    html! {
        span.group.(colour(source.group())) { (source.group()) }
        @if let Some(archive) = mounted(snapshot, source) {
            span { "Position " b { (number(archive.position)) } }
        }
        span { b { (number(stats.winning.files)) } " winning" }
        span { b { (number(stats.overridden.files)) } " overridden" }
    }
}

pub fn refusal(snapshot: &Snapshot, skipped: &Skipped) -> Markup {
    let detail = html! {
        p.detail.sentence { (skipped.reason().to_string()) }
        (advice(&snapshot.advisor, &skipped.remedy()))
    };
    notice(Tone::Caution, html! { "The game does not mount " (skipped.name()) }, detail)
}

fn metadata(archive: &Archive, game: Game) -> Markup {
    let info = archive.info();
    let (version, protection) = match archive.header() {
        Header::V1 { key, .. } => {
            let effect = if info.game_mount.encrypted { "" } else { " (no cipher)" };
            ("1 (Total Annihilation)", ("Key", format!("{:#04X}{effect}", key.0)))
        }
        Header::V2 { signature_offset, .. } => {
            let state = if signature_offset == 0 { "none" } else { "present, not checked" };
            ("2 (TA: Kingdoms)", ("Signature", state.into()))
        }
    };
    let trailer = match archive.trailer() {
        Trailer::Present => "present".into(),
        Trailer::Followed(len) => format!("followed by {}", count(len as usize, "extra byte")),
        Trailer::Absent => "absent".into(),
    };
    let folders = count(info.total_folders, "folder");
    let facts = facts([
        ("Version", version.into()),
        ("Files", format!("{} in {folders}", number(info.total_files))),
        ("On disk", Size(info.file_size).to_string()),
        ("Unpacked", Size(info.uncompressed_size).to_string()),
        protection,
        ("Trailer", trailer),
    ]);
    html! {
        section.card aria-label="Metadata" {
            (verdict(&info.game_mount.verdict, game == Game::TotalAnnihilation))
            @if let Some(kingdoms) = &info.kingdoms_mount { (verdict(kingdoms, game == Game::Kingdoms)) }
            (facts)
        }
    }
}

/// The other game's verdict is only a fact, and is no cause for alarm.
fn verdict(verdict: &Verdict, is_this_games: bool) -> Markup {
    let (tone, icon) = match verdict.is_mountable() {
        _ if !is_this_games => (Tone::Plain, Icon::Info),
        true => (Tone::Good, Icon::Tick),
        false => (Tone::Bad, Icon::Alert),
    };
    html! { p.verdict.(tone) { (icon) (verdict) } }
}

fn members(
    snapshot: &Snapshot,
    holder: Holder<'_>,
    tree: &Tree,
    route: &routes::Archive,
) -> Result<Markup> {
    let search = search::parse(&route.q)?;
    let files: Vec<Entry<'_>> =
        tree.files().filter(|file| route.q.is_empty() || search.occurs_in(&file.path())).collect();
    let pager = Pager::new(files.len(), Pager::ROWS, route.page);
    // Only the members on this page are described, since each costs a read.
    let shown: Vec<Member> = pager.of(&files).iter().copied().map(Member::from).collect();
    let has_page = |member: &Member| {
        let is_known = matches!(holder, Holder::Skipped(_)) || snapshot.vfs.is_file(&member.path);
        is_known && member.visibility == Visibility::Visible
    };
    let has_dates = shown.iter().any(|member| member.date.is_some());
    Ok(html! {
        section.card {
            header {
                div { h2 { "Members" } p { (count(files.len(), "file")) ", in stored order." } }
                (search_box(routes::Archive::PATH, ("name", &route.name), "Filter members", &route.q))
            }
            @if shown.is_empty() { (empty("No members", "There is no file to list.")) } @else {
                table {
                    thead { tr {
                        th.wide { "Path" } th { "In the game" } @if has_dates { th { "Date (UTC)" } }
                        th { "Method" } th.number { "Size" }
                    } }
                    tbody { @for member in &shown {
                        @let copy = File::copy(&member.path, &route.name);
                        @let href = has_page(member).then(|| copy.href());
                        tr {
                            td.wide { a.item href=[href] { (Icon::File) (path_label(&member.path)) } }
                            td { (fate(snapshot, holder, member, &copy)) }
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
            (pager.links(|page| routes::Archive { page, ..route.clone() }.href()))
        }
    })
}

/// Whether the game reads this member.
fn fate(snapshot: &Snapshot, holder: Holder<'_>, member: &Member, copy: &File) -> Markup {
    match (member.visibility, holder, snapshot.vfs.get(&member.path)) {
        (Visibility::Shadowed, ..) => badge(Tone::Caution, "hidden by a later duplicate"),
        (Visibility::UnusableName, ..) => badge(Tone::Caution, "unusable name"),
        (_, Holder::Skipped(_), _) => badge(Tone::Plain, "not mounted"),
        (_, _, None) => badge(Tone::Plain, "not read"),
        (_, Holder::Mounted(source), Some(winner)) if std::ptr::eq(source, winner.source()) => {
            badge(Tone::Good, "wins")
        }
        (_, _, Some(winner)) => html! {
            a.badge.plain href=(copy.tab(View::Layering).href()) { "loses to " (winner.source().name()) }
        },
    }
}

fn date(unix_time: u64) -> Option<String> {
    let time = jiff::Timestamp::from_second(unix_time.try_into().ok()?).ok()?;
    Some(time.strftime("%Y-%m-%d %H:%M").to_string())
}
