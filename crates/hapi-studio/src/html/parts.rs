//! Small pieces that several pages share.

use hapi_archive::{GamePath, Remedy};
use hapi_context::{Advisor, Step};
use hapi_defs::Action;
use maud::{Markup, Render, html};

use super::{Icon, Pager, number};
use crate::routes::PageNumber;

/// The highest `data-depth` that the style sheet indents a row of a tree by.
pub const DEEPEST_INDENT: usize = 5;

/// How the user should feel about something. It renders as a CSS class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Caution,
    Bad,
}

impl Tone {
    /// This tone for a count of things, or none if there are none.
    pub fn if_any(self, count: usize) -> Tone {
        if count == 0 { Tone::Plain } else { self }
    }
}

impl Render for Tone {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(match self {
            Tone::Plain => "plain",
            Tone::Good => "good",
            Tone::Caution => "caution",
            Tone::Bad => "bad",
        });
    }
}

pub fn badge(tone: Tone, text: impl Render) -> Markup {
    html! { span.badge.(tone) { (text) } }
}

pub fn notice(tone: Tone, title: impl Render, detail: impl Render) -> Markup {
    let icon = match tone {
        Tone::Plain => Icon::Info,
        Tone::Good => Icon::Tick,
        Tone::Caution | Tone::Bad => Icon::Alert,
    };
    html! { .notice.(tone) { (icon) div { strong { (title) } div { (detail) } } } }
}

/// A notice of several things, a page of them at a time.
pub fn listed(
    tone: Tone,
    title: &str,
    items: &[Markup],
    page: PageNumber,
    href: impl Fn(PageNumber) -> String,
) -> Markup {
    let pager = Pager::new(items.len(), 20, page);
    let list = html! { ul { @for item in pager.of(items) { li { (item) } } } (pager.links(href)) };
    html! { @if !items.is_empty() { (notice(tone, title, list)) } }
}

/// The items of a list that has no pages: the first few, and a count of the rest.
pub fn first_few<T>(items: &[T], most: usize, show: impl Fn(&T) -> Markup) -> Markup {
    html! {
        @for item in items.iter().take(most) { li { (show(item)) } }
        @if items.len() > most { li.faint { "and " (number(items.len() - most)) " more" } }
    }
}

/// Advice, and what to type.
pub fn advice<A: Clone + Into<Action>>(advisor: &Advisor, remedy: &Remedy<A>) -> Markup {
    html! {
        p.advice { b { "Fix" } span {
            (remedy.advice)
            @if let Some(Step { instruction, text }) = advisor.step(remedy) {
                " " (instruction)
                @if let Some(text) = text { ": " code.command { (text) } }
            }
        } }
    }
}

/// A card of `total` things, which `#id` leads to.
pub fn section(id: &str, title: &str, total: usize, content: impl Render) -> Markup {
    html! { section.card #(id) { header { h2 { (title) } p { (number(total)) } } (content) } }
}

/// A headline figure, which leads to what it counts.
pub fn tile(tone: Tone, href: &str, label: &str, value: impl Render, note: &str) -> Markup {
    html! { a.tile.(tone) href=(href) { span { (label) } strong { (value) } small { (note) } } }
}

/// A bar filled to `part` of `whole`. It is SVG because the content policy forbids inline styles.
pub fn meter(part: u64, whole: u64) -> Markup {
    // One file in a thousand should still show, whichever side it is on.
    let percent = match part {
        0 => 0,
        _ if part == whole => 100,
        _ => (part as u128 * 100 / whole as u128).clamp(2, 98),
    };
    html! {
        svg.meter.void[whole == 0] aria-hidden="true" { rect width={ (percent) "%" } height="100%" {} }
    }
}

pub fn tab(href: &str, is_current: bool, label: impl Render) -> Markup {
    html! { a href=(href) aria-current=[is_current.then_some("page")] { (label) } }
}

/// A part of the query that a form keeps, unless it is empty.
pub fn hidden(name: &str, value: &str) -> Markup {
    html! { @if !value.is_empty() { input type="hidden" name=(name) value=(value); } }
}

/// A form that asks `action` for `q`, keeping some other parts of the query.
pub fn search_box(action: &str, kept: &[(&str, &str)], label: &str, text: &str) -> Markup {
    html! {
        form.search action=(action) {
            @for (name, value) in kept { (hidden(name, value)) }
            (Icon::Search)
            input type="search" name="q" value=(text) placeholder=(label) aria-label=(label)
                autocomplete="off" spellcheck="false";
        }
    }
}

pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.facts { @for (name, value) in facts { div { dt { (name) } dd { (value) } } } } }
}

/// What stands in for a list with nothing in it.
pub fn empty(title: &str, hint: impl Render) -> Markup {
    html! { .empty { strong { (title) } p { (hint) } } }
}

/// A name that wraps after an underscore rather than within a word.
pub fn breakable(name: &str) -> Markup {
    html! { @for part in name.split_inclusive('_') { (part) @if part.ends_with('_') { wbr; } } }
}

/// A path whose folders are fainter than its name.
pub fn path_label(path: &GamePath) -> Markup {
    let name = path.file_name();
    html! { span { span.faint { (path.as_str().strip_suffix(name).unwrap_or_default()) } wbr; (name) } }
}
