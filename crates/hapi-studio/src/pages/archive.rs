//! One archive, mounted or not, or the loose files of a game folder.

use hapi_archive::Archive;
use hapi_vfs::{Source, Standing};
use maud::{Markup, html};

use super::members::members;
use super::stack::{colour, mounted};
use crate::catalog::Holder;
use crate::failure::Result;
use crate::html::{Page, Section, Size, Tone, advice, count, facts, notice, number};
use crate::routes::{self, Home, Problems, Route};
use crate::snapshot::Snapshot;

pub fn archive(snapshot: &Snapshot, route: &routes::Archive) -> Result<Page> {
    let holder = snapshot.holder(&route.name)?;
    let (origin, home) = (holder.origin(), Home::start(snapshot.scope));
    let is_loose = matches!(holder, Holder::Mounted(source) if source.is_loose());
    let title = if is_loose { "Loose files" } else { &origin.source };
    let problems = Problems { archive: route.name.clone(), ..Problems::default() };
    let body = html! {
        header.heading { div {
            nav.crumbs aria-label="Lists" {
                @match holder {
                    Holder::Mounted(_) => a href={ (home) "#stack" } { "Mount order" },
                    Holder::Skipped(_) => a href={ (home) "#skipped" } { "Not mounted" },
                }
            }
            h1 { (title) }
            p.meta {
                span.path { (origin.source_path) }
                @if let Holder::Mounted(source) = holder { (place(snapshot, source)) }
            }
        } a.button href=(problems.href(snapshot.scope)) { "Its problems" } }
        @if let Some(standing) = snapshot.vfs().standing(holder.id()) { (verdict(snapshot, &standing)) }
        @if let Holder::Mounted(source) = holder {
            @if let Some(note) = mounted(snapshot, source).and_then(|archive| archive.note) {
                (notice(Tone::Plain, "Mounted late", note))
            }
        }
        @if let Some(archive) = holder.archive() { (metadata(archive)) }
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

/// The one answer to whether this game mounts the archive from this folder.
pub fn verdict(snapshot: &Snapshot, standing: &Standing) -> Markup {
    let tone = match standing.mounts {
        Some(true) => Tone::Good,
        Some(false) => Tone::Bad,
        None => Tone::Caution,
    };
    let remedy =
        html! { @if let Some(remedy) = &standing.remedy { (advice(&snapshot.advisor, remedy)) } };
    notice(tone, &standing.line, remedy)
}

fn metadata(archive: &Archive) -> Markup {
    let info = archive.info();
    let folders = count(info.total_folders, "folder");
    let facts = facts([
        ("Version", archive.header().describe_version()),
        ("Files", format!("{} in {folders}", number(info.total_files))),
        ("On disk", Size(info.file_size).to_string()),
        ("Unpacked", Size(info.uncompressed_size).to_string()),
        archive.header().describe_protection(),
        ("Trailer", archive.trailer().to_string()),
    ]);
    html! { section.card aria-label="Metadata" { (facts) } }
}
