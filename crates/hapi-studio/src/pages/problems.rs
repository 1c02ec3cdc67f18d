//! The findings of the check, filtered by severity, kind and archive.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::str::FromStr;

use hapi_archive::Name;
use hapi_defs::{Check, Code, Finding, Selection, Severity};
use hapi_vfs::GamePath;
use maud::{Markup, html};

use super::findings::{FINDINGS_PER_PAGE, cards, held_back, is_in, tone};
use crate::failure::{Failure, Result};
use crate::html::{Page, Pager, Section, Tone, count, empty, hidden, number, tab};
use crate::routes::{Problems, Route};
use crate::snapshot::Snapshot;

/// The menu offers those with the most findings. Each archive's page leads to its own.
const ARCHIVES_OFFERED: usize = 300;

pub fn problems(snapshot: &Snapshot, route: &Problems) -> Result<Page> {
    let severity: Option<Severity> = choice(&route.severity)?;
    let code: Option<Code> = choice(&route.code)?;
    let source = match route.archive.as_str() {
        "" => None,
        key => Some(snapshot.holder(key)?.id()),
    };
    // The filters are marked as current by their own spelling, however they were typed.
    let route = &Problems {
        severity: severity.map(|severity| severity.to_string()).unwrap_or_default(),
        code: code.map(|code| code.name().to_owned()).unwrap_or_default(),
        archive: source.map(|id| snapshot.catalog.key(id).to_owned()).unwrap_or_default(),
        ..route.clone()
    };
    let (check, path) = (snapshot.check()?, GamePath::new(&route.path));
    let select = |selection: Selection| {
        let mut findings = check.select(&Selection {
            sources: Vec::from_iter(source),
            held_back: route.held,
            ..selection
        });
        findings.retain(|finding| route.path.is_empty() || is_in(finding, &path, source));
        findings
    };
    let all = select(Selection { notes: true, ..Selection::default() });
    let findings =
        select(Selection { severity, codes: Vec::from_iter(code), ..Selection::default() });
    let pager = Pager::new(findings.len(), FINDINGS_PER_PAGE, route.page);
    let body = html! {
        header.heading {
            div {
                p.eyebrow { "What would go wrong in the game" }
                h1 { "Problems" }
                (summary(check))
            }
            @if !check.findings.is_empty() { (archive_menu(snapshot, check, route)) }
        }
        @if !route.path.is_empty() {
            p.banner {
                "Only " b { (route.path) } ". "
                a href=(Problems { path: String::new(), page: None, ..route.clone() }.href(snapshot.scope)) { "Show every file" }
            }
        }
        @if check.held_back > 0 && !route.held {
            (held_back(check.held_back, &Problems { held: true, ..route.clone() }.href(snapshot.scope)))
        }
        @if check.findings.is_empty() && check.notes == 0 {
            .card { (empty("No problems", "The check found nothing that the game would trip over.")) }
        } @else {
            .columns.filtered {
                (facets(snapshot, &all, route))
                div {
                    @if findings.is_empty() { .card { (empty("No findings", "None passes these filters.")) } }
                    (cards(snapshot, pager.of(&findings)))
                    (pager.links(|page| Problems { page, ..route.clone() }.href(snapshot.scope)))
                }
            }
        }
    };
    Ok(Page::new(Section::Problems, "Problems", body))
}

/// A word of the query, unless it is left out. A wrong one must not read as "no findings".
fn choice<T: FromStr<Err: Display>>(word: &str) -> Result<Option<T>> {
    let refuse = |error| Failure::bad_address(format_args!("{word}: {error}"));
    (!word.is_empty()).then(|| word.trim().parse().map_err(refuse)).transpose()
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
fn facets(snapshot: &Snapshot, findings: &[&Finding], route: &Problems) -> Markup {
    let mut counts = BTreeMap::<Severity, BTreeMap<_, usize>>::new();
    for finding in findings {
        *counts.entry(finding.severity).or_default().entry(finding.code).or_default() += 1;
    }
    let facet = |severity: &str, code: &str, label: Markup, total: usize| {
        let (severity, code) = (severity.to_owned(), code.to_owned());
        let is_current = (&severity, &code) == (&route.severity, &route.code);
        let href = Problems { severity, code, page: None, ..route.clone() }.href(snapshot.scope);
        tab(&href, is_current, html! { (label) small { (number(total)) } })
    };
    let without_notes =
        findings.iter().filter(|finding| finding.severity != Severity::Note).count();
    let heading = |tone: Tone, name: &str| html! { b.(tone) { (name) } };
    html! {
        nav.facets aria-label="Filters" {
            (facet("", "", heading(Tone::Plain, "Errors and warnings"), without_notes))
            @for (&severity, kinds) in &counts {
                @let name = severity.to_string();
                @let label = match severity {
                    Severity::Error => "Errors",
                    Severity::Warning => "Warnings",
                    Severity::Note => "Notes",
                };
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
        let sources: BTreeSet<_> = finding.origins().map(|origin| origin.id).collect();
        sources
            .into_iter()
            .for_each(|id| *counts.entry(snapshot.catalog.key(id)).or_default() += 1);
    }
    let mut offered: Vec<(&str, usize)> = counts.into_iter().collect();
    offered.sort_unstable_by_key(|&(key, total)| (key != route.archive, Reverse(total), key));
    offered.truncate(ARCHIVES_OFFERED);
    offered.sort_by_key(|&(key, _)| Name(key));
    html! {
        form.toolbar action=(&Problems::start(snapshot.scope)) {
            (hidden("severity", &route.severity))
            (hidden("code", &route.code))
            (hidden("path", &route.path))
            @if route.held { (hidden("held", "true")) }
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
