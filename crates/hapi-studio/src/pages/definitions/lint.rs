//! A map's lint: the check's findings on it, and advice.

use hapi_defs::picture::{Level, Lint, Remark};
use maud::{Markup, html};

use crate::html::{Pager, Tone, advice, badge, empty, notice, section};
use crate::pages::findings::FINDINGS_PER_PAGE;
use crate::pages::places::line_link;
use crate::routes::{Definitions, Route};
use crate::snapshot::Snapshot;

pub fn card(snapshot: &Snapshot, lint: &Lint, route: &Definitions) -> Markup {
    let pager = Pager::new(lint.findings.len(), FINDINGS_PER_PAGE, route.findings);
    let list = html! {
        @if !lint.unchecked.is_empty() {
            (notice(Tone::Plain, "Not checked", html! { @for what in &lint.unchecked { p.sentence { (what) "." } } }))
        } @else if lint.findings.is_empty() {
            (empty("No findings", "The lint has nothing to say about this map."))
        }
        ul.entries { @for remark in pager.of(&lint.findings) { (entry(snapshot, remark)) } }
        (pager.links(|findings| Definitions { findings, ..route.clone() }.href(snapshot.scope) + "#findings"))
    };
    section("findings", "Lint", lint.findings.len(), list)
}

fn entry(snapshot: &Snapshot, remark: &Remark) -> Markup {
    let tone = match remark.severity {
        Level::Error => Tone::Bad,
        Level::Warning => Tone::Caution,
        Level::Advice => Tone::Plain,
    };
    html! {
        li {
            h3 {
                span { (badge(tone, remark.severity.to_string())) " " (remark.title) }
                @match snapshot.vfs().get(&remark.path) {
                    Some(file) => (line_link(snapshot, &file.path(), &file.source().origin(), remark.line)),
                    None => span.faint { (remark.path) },
                }
            }
            p.detail { (remark.message) }
            (advice(&snapshot.advisor, &remark.remedy))
        }
    }
}
