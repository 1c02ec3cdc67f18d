//! Findings, as Problems, Export mod and a file's page all show them.

use hapi_defs::{Finding, Severity};
use hapi_vfs::{GamePath, Origin};
use maud::{Markup, html};

use super::files::path_label;
use crate::html::{Tone, advice, badge, notice};
use crate::routes::{self, File, Route};
use crate::site::Snapshot;

pub const FINDINGS_PER_PAGE: usize = 50;

pub fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Caution,
        Severity::Note => Tone::Plain,
    }
}

/// A card for each run of one kind. `place` says where a finding is.
pub fn cards(
    snapshot: &Snapshot,
    findings: &[&Finding],
    place: impl Fn(&Finding) -> Markup,
) -> Markup {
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

/// `path:line`, leading to that line of that copy. A path that names an archive leads to the
/// archive, and a file that is missing leads nowhere.
pub fn line_link(
    snapshot: &Snapshot,
    path: &GamePath,
    origin: &Origin,
    line: Option<u32>,
) -> Markup {
    let href = snapshot.catalog.key(&origin.source_path).and_then(|key| {
        if snapshot.copy(path.as_str(), key).is_ok() {
            let anchor = line.map(|line| format!("#L{line}")).unwrap_or_default();
            let line = line.map(|line| line as usize);
            Some(File { line, ..File::copy(path, key) }.href() + &anchor)
        } else {
            (path.file_name() == origin.source).then(|| routes::Archive::named(key).href())
        }
    });
    html! { a href=[href] { (line_label(path, line)) } }
}

pub fn line_label(path: &GamePath, line: Option<u32>) -> Markup {
    html! { (path_label(path)) @if let Some(line) = line { span.faint { ":" (line) } } }
}
