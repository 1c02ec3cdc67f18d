//! One copy of a file, with a tab for each way to look at it.

mod diff;
mod hex;
mod layering;
mod subject;
mod text;

use hapi_defs::Finding;
use maud::{Markup, html};

use self::subject::{Subject, is_text};
use super::archive::verdict;
use super::exhibits::{held_by, links, users};
use super::files::breadcrumbs;
use super::findings::{FINDINGS_PER_PAGE, annotation, line_in};
use crate::download::read;
use crate::failure::{Failure, Result};
use crate::html::{Icon, Page, Section, Size, Tone, count, empty, notice, number, tab};
use crate::picture::Medium;
use crate::routes::{Download, File, Problems, Route, Sound, View};
use crate::snapshot::Snapshot;
use crate::sound;

pub fn file(snapshot: &Snapshot, route: &File) -> Result<Page> {
    let subject = Subject::new(snapshot, route)?;
    let (entry, standing) = (subject.entry, snapshot.vfs().standing(subject.holder.id()));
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
        @if let Some(standing) = standing.filter(|standing| standing.mounts != Some(true)) {
            (verdict(snapshot, &standing))
        }
        @if let Some(dispute) = &subject.which.dispute {
            (notice(Tone::Caution, "The two orders disagree on this path", html! { p.sentence { (dispute) "." } }))
        }
        (subject.findings_on_whole())
        (subject.tabs(view))
        @match &panel { Ok(panel) => (panel), Err(failure) => (failure.notice()) }
    };
    let page = Page::new(Section::Files, entry.name(), body);
    Ok(Page { status: panel.err().map_or(page.status, |failure| failure.status), ..page })
}

impl Subject<'_> {
    fn natural_view(&self) -> View {
        self.medium().unwrap_or_else(|| {
            let is_binary = read(self.entry, 0..512).is_ok_and(|head| !is_text(&head));
            if is_binary && self.route.line.is_none() { View::Hex } else { View::Text }
        })
    }

    fn medium(&self) -> Option<View> {
        let path = &self.which.virtual_path;
        Medium::of(path).map(|_| View::Picture).or(path.has_extension("wav").then_some(View::Sound))
    }

    /// The findings that have no line, and a way to all of them.
    fn findings_on_whole(&self) -> Markup {
        let (snapshot, path) = (self.snapshot, &self.which.virtual_path);
        let findings = self.findings.in_file(path);
        let has_no_line = |finding: &&&Finding| line_in(finding, path, self.holder.id()).is_none();
        let archive = snapshot.catalog.key(self.holder.id()).to_owned();
        let all = Problems { archive, path: path.to_string(), ..Problems::default() };
        let on_whole = Vec::from_iter(findings.iter().filter(has_no_line).take(FINDINGS_PER_PAGE));
        // More would push the file itself off the screen.
        let (first, rest) = on_whole.split_at(on_whole.len().min(2));
        html! {
            @for finding in first { (annotation(snapshot, finding)) }
            @if !rest.is_empty() {
                details.more {
                    summary { (count(rest.len(), "more finding")) }
                    @for finding in rest { (annotation(snapshot, finding)) }
                }
            }
            @if !findings.is_empty() {
                p.banner {
                    "This copy has " (count(findings.len(), "finding")) ". "
                    a href=(all.href(snapshot.scope)) { "List in Problems" }
                }
            }
        }
    }

    fn heading(&self) -> Markup {
        let File { path, source, .. } = self.route.clone();
        let defined = held_by(self.snapshot, &self.which.virtual_path, self.holder.id());
        html! {
            header.heading {
                div {
                    (breadcrumbs(self.snapshot, &self.entry.path()))
                    h1 { (self.entry.name()) }
                    p.meta {
                        span { "From " (self.snapshot.link(&self.holder.origin())) }
                        span { (Size(self.entry.size())) }
                        @if !defined.is_empty() { span { "Defines " (links(self.snapshot, &defined)) } }
                        @if self.is_winner() {
                            (self.findings.winner_badge(&self.which.virtual_path, "the winning copy"))
                        } @else if let Some(winner) = &self.which.active_source {
                            a.badge.caution href=(File::winner(&path).href(self.snapshot.scope)) { "the winning copy is in " (winner) }
                        }
                    }
                }
                a.button href=(Download { path, source }.href(self.snapshot.scope)) { (Icon::Download) "Download" }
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
                    (tab(&self.route.tab(view).href(self.snapshot.scope), view == current, label(view)))
                }
            }
        }
    }

    fn picture(&self) -> Result<Markup> {
        let Subject { snapshot, route, .. } = *self;
        let shown = self.shown(&route.source, View::Picture)?;
        let game = snapshot.definitions().ok().filter(|_| self.is_winner());
        let href = |users| File { users, ..route.clone() }.href(snapshot.scope);
        Ok(html! {
            (shown.in_columns())
            @if let Some(game) = game {
                @let used_by = game.used_by_file(&self.which.virtual_path, &())?;
                @if !used_by.used_by.is_empty() { (users(snapshot, game, "Used by", &used_by, route.users, href)) }
            }
        })
    }

    fn player(&self) -> Result<Markup> {
        // Damage in the middle would stop a player just as silently.
        std::io::copy(&mut self.entry.open()?, &mut std::io::sink())?;
        if let Some(cause) = sound::obstacle(&read(self.entry, 0..sound::HEAD_LEN)?) {
            let cause = format!("{cause} Download it to try another player.");
            return Err(Failure::bad_data("This sound cannot be played here", cause));
        }
        let File { path, source, .. } = self.route.clone();
        Ok(
            html! { .card { .stage { audio controls src=(Sound { path, source }.href(self.snapshot.scope)) {} } } },
        )
    }
}
