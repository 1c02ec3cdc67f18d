//! The findings of the check, filtered by severity, kind and archive.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use hapi_defs::{Check, Finding, Severity};
use maud::{Markup, html};

use super::findings::{FINDINGS_PER_PAGE, cards, line_link, tone};
use crate::failure::Result;
use crate::html::{Page, Pager, Section, Tone, count, empty, hidden, number, tab};
use crate::routes::{Problems, Route};
use crate::site::Snapshot;

/// The menu offers those with the most findings. Each archive's page leads to its own.
const ARCHIVES_OFFERED: usize = 300;

pub fn problems(snapshot: &Snapshot, route: &Problems) -> Result<Page> {
    let check = snapshot.check()?;
    let archive = match route.archive.as_str() {
        "" => None,
        key => Some(snapshot.catalog.get(key)?.origin().source_path),
    };
    // The menu spells the key as the catalog does, however it was typed.
    let key = archive.as_ref().and_then(|path| snapshot.catalog.key(path)).unwrap_or_default();
    let route = &Problems { archive: key.to_owned(), ..route.clone() };
    let mut findings: Vec<&Finding> = check.findings.iter().collect();
    findings
        .retain(|finding| archive.as_ref().is_none_or(|path| *path == finding.origin.source_path));
    let facets = facets(&findings, route);
    findings.retain(|finding| {
        (route.severity.is_empty() || route.severity == finding.severity.to_string())
            && (route.code.is_empty() || route.code == finding.code.name())
    });
    let pager = Pager::new(findings.len(), FINDINGS_PER_PAGE, route.page);
    let place = |Finding { path, origin, line, .. }: &Finding| {
        html! {
            (line_link(snapshot, path, origin, *line))
            @if path.file_name() != origin.source { (snapshot.catalog.link(origin)) }
        }
    };
    let body = html! {
        header.heading {
            div {
                p.eyebrow { "What would go wrong in the game" }
                h1 { "Problems" }
                (summary(check))
            }
            @if !check.findings.is_empty() { (archive_menu(snapshot, check, route)) }
        }
        @if check.findings.is_empty() {
            .card { (empty("No problems", "The check found nothing that the game would trip over.")) }
        } @else {
            .columns.filtered {
                (facets)
                div {
                    @if findings.is_empty() { .card { (empty("No findings", "None passes these filters.")) } }
                    (cards(snapshot, pager.of(&findings), place))
                    (pager.links(|page| Problems { page, ..route.clone() }.href()))
                }
            }
        }
    };
    Ok(Page::new(Section::Problems, "Problems", body))
}

fn summary(check: &Check) -> Markup {
    html! {
        p.meta {
            span { b { (count(check.errors, "error")) } " and " b { (count(check.warnings, "warning")) } }
            @match check.loaded {
                Some(loaded) => span {
                    "in " (count(loaded.units, "unit")) ", " (count(loaded.weapons, "weapon")) ", "
                    (count(loaded.features, "feature")) " and " (count(loaded.maps, "map"))
                },
                None => span { "For " (check.game) ", only the archives are checked." },
            }
        }
    }
}

/// Each severity with its kinds below it, as links that keep the choice of archive.
fn facets(findings: &[&Finding], route: &Problems) -> Markup {
    let mut counts = BTreeMap::<Severity, BTreeMap<_, usize>>::new();
    for finding in findings {
        *counts.entry(finding.severity).or_default().entry(finding.code).or_default() += 1;
    }
    let facet = |severity: &str, code: &str, label: Markup, total: usize| {
        let (severity, code) = (severity.to_owned(), code.to_owned());
        let is_current = (&severity, &code) == (&route.severity, &route.code);
        let href = Problems { severity, code, page: None, archive: route.archive.clone() }.href();
        tab(&href, is_current, html! { (label) small { (number(total)) } })
    };
    let heading = |tone: Tone, name: &str| html! { b.(tone) { (name) } };
    html! {
        nav.facets aria-label="Filters" {
            (facet("", "", heading(Tone::Plain, "All findings"), findings.len()))
            @for (&severity, kinds) in &counts {
                @let name = severity.to_string();
                @let label = if severity == Severity::Error { "Errors" } else { "Warnings" };
                (facet(&name, "", heading(tone(severity), label), kinds.values().sum()))
                @for (code, &total) in kinds {
                    (facet(&name, code.name(), html! { span { (code.name()) } }, total))
                }
            }
        }
    }
}

fn archive_menu(snapshot: &Snapshot, check: &Check, route: &Problems) -> Markup {
    let mut counts = HashMap::<&str, usize>::new();
    if !route.archive.is_empty() {
        counts.insert(&route.archive, 0);
    }
    for finding in &check.findings {
        if let Some(key) = snapshot.catalog.key(&finding.origin.source_path) {
            *counts.entry(key).or_default() += 1;
        }
    }
    let mut offered: Vec<(&str, usize)> = counts.into_iter().collect();
    offered.sort_unstable_by_key(|&(key, total)| (key != route.archive, Reverse(total), key));
    offered.truncate(ARCHIVES_OFFERED);
    offered.sort_by_cached_key(|(key, _)| key.to_ascii_uppercase());
    html! {
        form.toolbar action=(Problems::PATH) {
            (hidden("severity", &route.severity))
            (hidden("code", &route.code))
            select name="archive" aria-label="Archive" {
                option value="" { "All archives" }
                @for (key, total) in offered {
                    option value=(key) selected[key == route.archive] { (key) " (" (number(total)) ")" }
                }
            }
            button.button { "Filter" }
        }
    }
}
