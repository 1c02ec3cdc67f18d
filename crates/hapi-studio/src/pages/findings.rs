//! Findings, as Problems, Export mod and a file's page all show them.

use hapi_defs::{Definition, Finding, Kind, Selection, Severity, Subject};
use hapi_vfs::{GamePath, SourceId};
use maud::{Markup, html};

use super::exhibits::{held_by, links};
use super::places::{line_link, location_link};
use crate::html::{Pager, Tone, advice, badge, count, first_few, notice};
use crate::snapshot::Snapshot;

pub const FINDINGS_PER_PAGE: usize = 50;
/// One missing file can be named by every unit in the game.
const PLACES_SHOWN: usize = 20;

pub fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Caution,
        Severity::Note => Tone::Plain,
    }
}

/// What the check found in the files of one source.
pub struct SourceFindings<'a> {
    source: SourceId,
    /// `None` if the check could not finish.
    all: Option<Vec<&'a Finding>>,
}

impl<'a> SourceFindings<'a> {
    /// This waits for the check, since a winner without its findings would read as an all-clear.
    pub fn of(snapshot: &'a Snapshot, source: SourceId) -> SourceFindings<'a> {
        let selection = Selection { sources: vec![source], ..Selection::default() };
        SourceFindings { source, all: snapshot.check().ok().map(|check| check.select(&selection)) }
    }

    pub fn in_file(&self, path: &GamePath) -> Vec<&'a Finding> {
        let all = self.all.iter().flatten().copied();
        all.filter(|finding| is_in(finding, path, Some(self.source))).collect()
    }

    /// The badge of a winning copy. It is green only if the check has passed the file.
    pub fn winner_badge(&self, path: &GamePath, label: &str) -> Markup {
        let findings = self.in_file(path);
        match findings.iter().map(|finding| finding.severity).min() {
            _ if self.all.is_none() => badge(Tone::Plain, format_args!("{label}, not checked")),
            None => badge(Tone::Good, label),
            Some(worst) => {
                let total = findings.iter().filter(|finding| finding.severity == worst).count();
                badge(
                    tone(worst),
                    format_args!("{label}, with {}", count(total, &worst.to_string())),
                )
            }
        }
    }
}

/// Whether one of the finding's places is `path`, in `source` if that is given.
pub fn is_in(finding: &Finding, path: &GamePath, source: Option<SourceId>) -> bool {
    places(finding).any(|(own, id, _)| own == path && source.is_none_or(|source| source == id))
}

/// The line that a finding is about in one copy of `path`.
pub fn line_in(finding: &Finding, path: &GamePath, source: SourceId) -> Option<u32> {
    places(finding).find(|&(own, id, _)| (own, id) == (path, source))?.2
}

fn places(finding: &Finding) -> impl Iterator<Item = (&GamePath, SourceId, Option<u32>)> {
    let others = finding.also.iter().map(|at| (&at.file, at.origin.id, at.line));
    std::iter::once((&finding.path, finding.origin.id, finding.line)).chain(others)
}

/// A card for each run of one kind.
pub fn cards(snapshot: &Snapshot, findings: &[&Finding]) -> Markup {
    let place = |Finding { path, origin, line, .. }: &Finding| {
        html! {
            (line_link(snapshot, path, origin, *line))
            @if path.file_name() != origin.source { (snapshot.link(origin)) }
        }
    };
    html! {
        @for kind in findings.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
            @let first = kind[0];
            @let shares_remedy = kind.iter().all(|finding| finding.remedy == first.remedy);
            section.card.findings {
                header {
                    h2 { (badge(tone(first.severity), first.severity.to_string())) (first.code.title()) }
                    p.path { (first.code.name()) }
                }
                ul.entries { @for finding in kind {
                    li {
                        h3 { (place(finding)) }
                        p.detail { (finding.message) }
                        (particulars(snapshot, finding))
                        @if !shares_remedy { (advice(&snapshot.advisor, &finding.remedy)) }
                    }
                } }
                @if shares_remedy { footer { (advice(&snapshot.advisor, &first.remedy)) } }
            }
        }
    }
}

/// A finding beside the text that it is about.
pub fn annotation(snapshot: &Snapshot, finding: &Finding) -> Markup {
    let detail = html! { p { (finding.message) } (advice(&snapshot.advisor, &finding.remedy)) };
    notice(tone(finding.severity), finding.code.title(), detail)
}

/// Says that some findings are not listed, with a link to a list that has them.
pub fn held_back(total: usize, href: &str) -> Markup {
    notice(
        Tone::Plain,
        format!("{} not listed", count(total, "finding")),
        html! {
            "The base game is not here, and could supply what is missing. "
            a href=(href) { "List them too" }
        },
    )
}

/// The definitions in force that a finding is about, or whose text it is in.
fn concerned<'a>(snapshot: &'a Snapshot, finding: &Finding) -> Vec<&'a Definition> {
    let game = snapshot.definitions().ok();
    let defined = |subject: &Subject| game?.get(subject.category.kind()?, subject.name());
    let mut about = Vec::from_iter(finding.subjects().iter().filter_map(defined));
    let held = held_by(snapshot, &finding.path, finding.origin.id).into_iter();
    let nearest = held
        .filter(|own| finding.line.is_none_or(|line| own.line <= line))
        .max_by_key(|own| own.line);
    // Weapons and features share their files, so only a line of their own makes a fault theirs.
    about.extend(nearest.filter(|own| {
        let has_line =
            || own.all_fields().iter().any(|(_, field)| Some(field.line()) == finding.line);
        let is_new = !about.iter().any(|known| std::ptr::eq(*known, *own));
        is_new && (matches!(own.kind, Kind::Units | Kind::Maps) || has_line())
    }));
    about
}

/// When the game stops, how it gets to the fault, and where else that shows.
fn particulars(snapshot: &Snapshot, finding: &Finding) -> Markup {
    let link = |at: &_| location_link(snapshot, at);
    let about = concerned(snapshot, finding);
    html! {
        @if let Some(stops) = finding.stops { p.detail { b { "The game stops " (stops) "." } } }
        @if let Some(rival) = &finding.rival { p.faint { "Loses to " (link(rival)) } }
        @if !finding.chain.is_empty() { p.faint { (finding.chain.join(" → ")) } }
        @if !about.is_empty() { p.faint { "See " (links(snapshot, &about)) } }
        @if !finding.names.is_empty() {
            details {
                summary { (count(finding.names.len(), "name")) }
                ul { (first_few(&finding.names, Pager::ROWS, |name| html! { (name) })) }
            }
        }
        @if !finding.also.is_empty() {
            details {
                summary { (count(finding.also.len(), "other place")) }
                ul { (first_few(&finding.also, PLACES_SHOWN, link)) }
            }
        }
    }
}
