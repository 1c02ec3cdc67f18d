//! One copy of a file, with a tab for each way to look at it.

mod diff;
mod hex;
mod layering;
mod text;

use hapi_archive::Entry;
use hapi_defs::Finding;
use hapi_vfs::report::Which;
use maud::{Markup, html};

use super::archive::refusal;
use super::files::breadcrumbs;
use super::findings::{FINDINGS_PER_PAGE, annotation};
use crate::catalog::Holder;
use crate::download::read;
use crate::failure::{Failure, Result};
use crate::html::{Icon, Page, Section, Size, Tone, badge, empty, number, tab};
use crate::picture::Picture;
use crate::routes::{self, Download, File, Route, Sound, View};
use crate::site::Snapshot;

/// The copy that a page is about.
struct Subject<'a> {
    snapshot: &'a Snapshot,
    route: &'a File,
    holder: Holder<'a>,
    entry: Entry<'a>,
    which: Which,
    /// What the check found in it, if the check has run.
    findings: Vec<&'a Finding>,
}

pub fn file(snapshot: &Snapshot, route: &File) -> Result<Page> {
    let entry = snapshot.copy(&route.path, &route.source)?;
    let holder = match route.source.as_str() {
        "" => Holder::Mounted(snapshot.vfs.file(&route.path)?.source()),
        key => snapshot.catalog.get(key)?,
    };
    let which = Which::new(&snapshot.vfs, &route.path)?;
    let origin = holder.origin();
    let findings = snapshot.check_if_done().into_iter().flat_map(|check| &check.findings);
    let findings =
        findings.filter(|finding| finding.path == which.virtual_path && finding.origin == origin);
    let findings = findings.take(FINDINGS_PER_PAGE).collect();
    let subject = Subject { snapshot, route, holder, entry, which, findings };
    let view = route.view.unwrap_or_else(|| subject.natural_view());
    let panel = match view {
        View::Layering => Ok(layering::layering(&subject)),
        _ if entry.size() == 0 => Ok(
            html! { .card { (empty("This file is empty", "It still hides any copy below it.")) } },
        ),
        View::Picture => subject.picture(),
        View::Sound => subject.player(),
        View::Text => text::text(&subject),
        View::Hex => hex::hex(&subject),
    };
    let body = html! {
        (subject.heading())
        @if let Holder::Skipped(skipped) = holder { (refusal(snapshot, skipped)) }
        @for finding in subject.findings.iter().filter(|finding| finding.line.is_none()) {
            (annotation(snapshot, finding))
        }
        (subject.tabs(view))
        @match &panel { Ok(panel) => (panel), Err(failure) => (failure.notice()) }
    };
    let page = Page::new(Section::Files, entry.name(), body);
    Ok(Page { status: panel.err().map_or(page.status, |failure| failure.status), ..page })
}

/// Text has no NUL in it, and the game's binary formats all have one near the start.
fn is_text(bytes: &[u8]) -> bool {
    !bytes.iter().take(512).any(|&byte| byte == 0)
}

impl Subject<'_> {
    fn natural_view(&self) -> View {
        self.medium().unwrap_or_else(|| {
            let is_binary = read(self.entry, 0..512).is_ok_and(|head| !is_text(&head));
            if is_binary && self.route.line.is_none() { View::Hex } else { View::Text }
        })
    }

    fn medium(&self) -> Option<View> {
        let media = [("pcx", View::Picture), ("wav", View::Sound)];
        let path = &self.which.virtual_path;
        media.into_iter().find(|(extension, _)| path.has_extension(extension)).map(|(_, view)| view)
    }

    fn is_winner(&self) -> bool {
        self.which.active_source_path == Some(self.holder.origin().source_path)
    }

    fn heading(&self) -> Markup {
        let File { path, source, .. } = self.route.clone();
        html! {
            header.heading {
                div {
                    (breadcrumbs(&self.entry.path()))
                    h1 { (self.entry.name()) }
                    p.meta {
                        span { "From " (self.snapshot.catalog.link(&self.holder.origin())) }
                        span { (Size(self.entry.size())) }
                        @if self.is_winner() {
                            (badge(Tone::Good, "the winning copy"))
                        } @else if let Some(winner) = &self.which.active_source {
                            a.badge.caution href=(File::winner(&path).href()) { "the winning copy is in " (winner) }
                        }
                    }
                }
                a.button href=(Download { path, source }.href()) { (Icon::Download) "Download" }
            }
        }
    }

    fn tabs(&self, current: View) -> Markup {
        let copies = self.which.layers.len() + self.which.skipped_copies.len();
        let label = |view| match view {
            View::Picture => html! { "Picture" },
            View::Sound => html! { "Sound" },
            View::Text => html! { "Text" },
            View::Hex => html! { "Hex" },
            View::Layering => html! { "Layering " small { (number(copies)) } },
        };
        html! {
            nav.tabs aria-label="Views" {
                @for view in [self.medium().unwrap_or(View::Text), View::Hex, View::Layering] {
                    (tab(&self.route.tab(view).href(), view == current, label(view)))
                }
            }
        }
    }

    fn picture(&self) -> Result<Markup> {
        const STAGE: u16 = 384;
        let Picture { width, height, colours, .. } = Picture::decode(self.entry)?;
        let zoom = (STAGE / width.max(height)).clamp(1, 8);
        let File { path, source, .. } = self.route.clone();
        Ok(html! {
            figure.card {
                .stage.chequered {
                    img src=(routes::Picture { path, source }.href()) alt=(self.entry.name())
                        width=(width * zoom) height=(height * zoom);
                }
                figcaption.meta {
                    span { (width) " × " (height) " pixels" }
                    span { @match colours { Some(colours) => { (colours) " colours" }, None => "True colour" } }
                    @if zoom > 1 { span { "Shown at " (zoom) "×" } }
                }
            }
        })
    }

    fn player(&self) -> Result<Markup> {
        // A player that is given damaged data only turns grey, so say why here.
        if !read(self.entry, 0..4)?.starts_with(b"RIFF") {
            let cause = "It does not start as a WAV file does.";
            return Err(Failure::bad_data("This sound cannot be played", cause));
        }
        let File { path, source, .. } = self.route.clone();
        Ok(html! { .card { .stage { audio controls src=(Sound { path, source }.href()) {} } } })
    }
}
