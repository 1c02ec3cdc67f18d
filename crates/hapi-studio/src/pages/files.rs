//! A folder of the merged tree.

use hapi_vfs::{DirEntry, GamePath};
use maud::{Markup, html};

use super::banner::disputed;
use crate::failure::Result;
use crate::html::{Icon, Page, Pager, Section, Size, count, empty, number, path_label};
use crate::routes::{File, Files, Route, View};
use crate::snapshot::Snapshot;

pub fn folder(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    let path = GamePath::new(&route.path);
    let entries = snapshot.vfs().read_dir(&path)?;
    let folders = entries.partition_point(DirEntry::is_dir);
    let pager = Pager::new(entries.len(), Pager::ROWS, route.page);
    let title = if path.as_str().is_empty() { "Files" } else { path.file_name() };
    let body = html! {
        header.heading { div {
            (breadcrumbs(snapshot, &path))
            h1 { (title) }
            p.meta { span { (count(folders, "folder")) } span { (count(entries.len() - folders, "file")) } }
        } }
        section.card {
            @if entries.is_empty() {
                (empty("This folder is empty", "No mounted source has anything in it."))
            } @else {
                (table(snapshot, pager.of(&entries).iter().map(|entry| row(snapshot, entry, false))))
            }
            (pager.links(|page| Files { page, ..route.clone() }.href(snapshot.scope)))
        }
    };
    Ok(Page::new(Section::Files, title, body))
}

/// Links to the folders above `path`.
pub fn breadcrumbs(snapshot: &Snapshot, path: &GamePath) -> Markup {
    let folders: Vec<GamePath> = std::iter::successors(path.parent(), GamePath::parent).collect();
    html! {
        @if folders.is_empty() { p.eyebrow { "As the game sees them" } } @else {
            nav.crumbs aria-label="Folders" {
                @for folder in folders.iter().rev() {
                    a href=(Files::folder(folder).href(snapshot.scope)) {
                        @if folder.as_str().is_empty() { "Files" } @else { (folder.file_name()) }
                    }
                }
            }
        }
    }
}

pub fn table(snapshot: &Snapshot, rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        table {
            thead { tr {
                th.wide { "Name" } th { "Comes from" } th { "Layering" }
                @if has_dates(snapshot) { th { "Date (UTC)" } } th.number { "Size" }
            } }
            tbody { @for row in rows { (row) } }
        }
    }
}

pub fn row(snapshot: &Snapshot, entry: &DirEntry<'_>, shows_folders: bool) -> Markup {
    let path = entry.path();
    let Some(file) = entry.file() else {
        let href = Files::folder(&path).href(snapshot.scope);
        return html! {
            tr { td colspan=(4 + usize::from(has_dates(snapshot))) { a.item.folder href=(href) { (Icon::Folder) (entry.name()) } } }
        };
    };
    let (route, losers) = (File::winner(&path), file.overridden().count());
    html! {
        tr {
            td.wide { a.item href=(route.href(snapshot.scope)) {
                (Icon::File) @if shows_folders { (path_label(&path)) } @else { (entry.name()) }
            } }
            td { (snapshot.link(&file.source().origin())) }
            td { @if losers > 0 {
                a.badge.plain href=(route.tab(View::Layering).href(snapshot.scope)) { "overrides " (number(losers)) }
            } (disputed(snapshot, &path)) }
            @if has_dates(snapshot) { td.faint { @if let Some(date) = file.date() { (date) } } }
            td.number { (Size(file.size())) }
        }
    }
}

/// Dates matter only where they can pick a winner.
fn has_dates(snapshot: &Snapshot) -> bool {
    snapshot.vfs().order().is_some()
}
