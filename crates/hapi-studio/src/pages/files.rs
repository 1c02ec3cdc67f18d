//! The merged tree: a folder of it, or a search through it.

use hapi_vfs::{DirEntry, GamePath};
use maud::{Markup, html};

use crate::failure::Result;
use crate::html::{Icon, Page, Pager, Section, Size, count, empty, number, search_box};
use crate::routes::{File, Files, Route, View};
use crate::search;
use crate::site::Snapshot;

pub fn files(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    if route.q.trim().is_empty() { folder(snapshot, route) } else { search(snapshot, route) }
}

fn folder(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    let path = GamePath::new(&route.path);
    let entries = snapshot.vfs.read_dir(&path)?;
    let folders = entries.partition_point(DirEntry::is_dir);
    let pager = Pager::new(entries.len(), Pager::ROWS, route.page);
    let title = if path.as_str().is_empty() { "Files" } else { path.file_name() };
    let body = html! {
        header.heading { div {
            (breadcrumbs(&path))
            h1 { (title) }
            p.meta { span { (count(folders, "folder")) } span { (count(entries.len() - folders, "file")) } }
        } }
        section.card {
            @if entries.is_empty() {
                (empty("This folder is empty", "No mounted source has anything in it."))
            } @else {
                (table(pager.of(&entries).iter().map(|entry| row(snapshot, entry, false))))
            }
            (pager.links(|page| Files { page, ..route.clone() }.href()))
        }
    };
    Ok(Page::new(Section::Files, title, body))
}

fn search(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    let search = search::parse(&route.q)?;
    let hits: Vec<&GamePath> =
        snapshot.paths().iter().filter(|path| search.occurs_in(path)).collect();
    let pager = Pager::new(hits.len(), Pager::ROWS, route.page);
    let shown = pager.of(&hits).iter().filter_map(|path| snapshot.vfs.get(path));
    let body = html! {
        header.heading {
            div {
                nav.crumbs aria-label="Folders" { a href=(Files::PATH) { "Files" } }
                h1 { "Search" }
                p.meta { span { (count(hits.len(), "file")) " for " b { (route.q) } } }
            }
            (search_box(Files::PATH, ("path", ""), "Part of a path, or a glob", &route.q))
        }
        section.card {
            @if hits.is_empty() {
                (empty("No file matches", html! { "Type any part of a path, or a glob such as " code { "arm*.fbi" } "." }))
            } @else {
                (table(shown.map(|file| row(snapshot, &file.into(), true))))
            }
            (pager.links(|page| Files { page, ..route.clone() }.href()))
        }
    };
    Ok(Page::new(Section::Files, format!("Search for {}", route.q), body))
}

/// Links to the folders above `path`.
pub fn breadcrumbs(path: &GamePath) -> Markup {
    let folders: Vec<GamePath> = std::iter::successors(path.parent(), GamePath::parent).collect();
    html! {
        @if folders.is_empty() { p.eyebrow { "As the game sees them" } } @else {
            nav.crumbs aria-label="Folders" {
                @for folder in folders.iter().rev() {
                    a href=(Files::folder(folder).href()) {
                        @if folder.as_str().is_empty() { "Files" } @else { (folder.file_name()) }
                    }
                }
            }
        }
    }
}

/// A path whose folders are fainter than its name.
pub fn path_label(path: &GamePath) -> Markup {
    let name = path.file_name();
    html! { span { span.faint { (path.as_str().strip_suffix(name).unwrap_or_default()) } wbr; (name) } }
}

fn table(rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        table {
            thead { tr { th.wide { "Name" } th { "Comes from" } th { "Layering" } th.number { "Size" } } }
            tbody { @for row in rows { (row) } }
        }
    }
}

fn row(snapshot: &Snapshot, entry: &DirEntry<'_>, shows_folders: bool) -> Markup {
    let path = entry.path();
    let Some(file) = entry.file() else {
        let href = Files::folder(&path).href();
        return html! {
            tr { td colspan="4" { a.item.folder href=(href) { (Icon::Folder) (entry.name()) } } }
        };
    };
    let (route, losers) = (File::winner(&path), file.overridden().count());
    html! {
        tr {
            td.wide { a.item href=(route.href()) {
                (Icon::File) @if shows_folders { (path_label(&path)) } @else { (entry.name()) }
            } }
            td { (snapshot.catalog.link(&file.source().origin())) }
            td { @if losers > 0 {
                a.badge.plain href=(route.tab(View::Layering).href()) { "overrides " (number(losers)) }
            } }
            td.number { (Size(file.size())) }
        }
    }
}
