//! Findings as text, grouped by their code.

use std::cmp::Reverse;

use hapi_defs::{Check, Finding, Severity};
use indexmap::IndexMap;

use crate::mount::detail::Detail;
use crate::ui::{self, Page, count, number};

/// How many sources are named for the findings that are not shown.
const SOURCES_NAMED: usize = 4;
/// How many of a finding's other places are named without `--all`.
const PLACES_NAMED: usize = 2;

/// Prints the findings of `check`, and tells whether any were left out.
pub fn print(page: &mut Page, check: &Check, detail: Detail) -> bool {
    let mut is_abridged = false;
    for group in check.groups() {
        let listed: Vec<&Finding> =
            group.iter().filter(|finding| detail.all || finding.new != Some(false)).collect();
        is_abridged |= detail.split(&listed).0.len() < group.len();
        print_group(page, &listed, detail);
    }
    is_abridged
}

/// Prints findings that share a severity and a code.
pub fn print_group(page: &mut Page, findings: &[&Finding], detail: Detail) {
    let Some(first) = findings.first() else { return };
    let style = match first.severity {
        Severity::Error => ui::BAD,
        Severity::Warning => ui::CAUTION,
        Severity::Note => ui::PLAIN,
    };
    page.end();
    let held = if first.held_back { "held back: " } else { "" };
    page.styled(style.bold(), format_args!("{held}{}[{}]", first.severity, first.code));
    page.styled(ui::STRONG, format_args!(" {} ({})", first.code.title(), number(findings.len())))
        .end();

    let (shown, rest) = detail.split(findings);
    let mut by_remedy = IndexMap::<_, Vec<&Finding>>::new();
    shown.iter().for_each(|finding| by_remedy.entry(&finding.remedy).or_default().push(finding));
    for (index, (remedy, findings)) in by_remedy.iter().enumerate() {
        let is_plain = |finding: &Finding| {
            finding.chain.is_empty() && finding.also.is_empty() && finding.names.is_empty()
        };
        for same_story in
            findings.chunk_by(|a, b| a.message == b.message && is_plain(a) && is_plain(b))
        {
            same_story.iter().for_each(|finding| print_place(page, finding, detail));
            print_story(page, same_story[0], detail);
        }
        if index + 1 == by_remedy.len() && !rest.is_empty() {
            let more = format!("and {} more, in {}", number(rest.len()), main_sources(rest));
            page.paragraph("  ", ui::FAINT, more);
        }
        page.remedy("  fix: ", ui::GOOD, remedy);
    }
}

fn print_place(page: &mut Page, finding: &Finding, detail: Detail) {
    page.text("  ").text(&finding.path);
    finding.line.iter().for_each(|line| _ = page.text(format_args!(":{line}")));
    if finding.origin.source != finding.path.file_name() {
        page.styled(ui::FAINT, format_args!(" ({})", finding.origin.source));
    }
    if detail.all && finding.new == Some(true) {
        page.styled(ui::STRONG, " new");
    }
    page.end();
}

fn print_story(page: &mut Page, finding: &Finding, detail: Detail) {
    page.paragraph("      ", ui::PLAIN, &finding.message);
    if !finding.chain.is_empty() {
        page.paragraph("      by: ", ui::FAINT, finding.chain.join(" > "));
    }
    if detail.all && finding.names.len() > 1 {
        page.paragraph("      all: ", ui::FAINT, finding.names.join(", "));
    }
    let shown = if detail.all { finding.also.len() } else { PLACES_NAMED };
    let mut places: Vec<String> =
        finding.also.iter().take(shown).map(ToString::to_string).collect();
    if finding.also.len() > shown {
        places.push(format!("and {}", count(finding.also.len() - shown, "other place")));
    }
    if !places.is_empty() {
        page.paragraph("      also: ", ui::FAINT, places.join(", "));
    }
}

/// The sources with the most findings: `a.ufo (40), b.ufo (2) and 9 other sources`.
fn main_sources(findings: &[&Finding]) -> String {
    let mut tally = IndexMap::<&str, usize>::new();
    findings.iter().for_each(|finding| *tally.entry(&finding.origin.source).or_default() += 1);
    tally.sort_by_cached_key(|_, findings| Reverse(*findings));
    let named = tally
        .iter()
        .take(SOURCES_NAMED)
        .map(|(source, &findings)| format!("{source} ({})", number(findings)));
    let named = named.collect::<Vec<_>>().join(", ");
    match tally.len().saturating_sub(SOURCES_NAMED) {
        0 => named,
        others => format!("{named} and {}", count(others, "other source")),
    }
}
