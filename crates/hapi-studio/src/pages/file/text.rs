//! A file as numbered lines, in the game's code page.

use std::collections::HashMap;

use hapi_archive::decode_text;
use maud::{Markup, html};

use super::subject::Subject;
use crate::download::read;
use crate::failure::Result;
use crate::html::{Pager, Size, Tone, notice};
use crate::pages::findings::{FINDINGS_PER_PAGE, annotation, line_in};
use crate::routes::{File, Route, View};

pub const LINES_PER_PAGE: usize = 1000;
/// The most of one file that a page decodes.
pub const LONGEST_TEXT: u64 = 2 << 20;
const LONGEST_LINE: usize = 2000;

pub fn text(subject: &Subject<'_>) -> Result<Markup> {
    let Subject { snapshot, route, entry, findings, which, .. } = subject;
    let bytes = read(*entry, 0..LONGEST_TEXT)?;
    let text = decode_text(&bytes);
    let page = route.line.map(|line| line.div_ceil(LINES_PER_PAGE)).or(route.page);
    let last = text.lines().count();
    let mut by_line = HashMap::<usize, Vec<_>>::new();
    for finding in findings.in_file(&which.virtual_path) {
        // A fault at the end of the file lies after its last line end.
        if let Some(line) = line_in(finding, &which.virtual_path, subject.holder.id()) {
            by_line.entry(last.min(line as usize)).or_default().push(finding);
        }
    }
    let pager = Pager::new(last, LINES_PER_PAGE, page);
    let shown = (1..).zip(text.lines()).skip(pager.range().start).take(LINES_PER_PAGE);
    Ok(html! {
        @if entry.size() > LONGEST_TEXT {
            @let title = format!("Only the first {} is shown as text", Size(LONGEST_TEXT));
            (notice(Tone::Plain, title, "Hex and Download have all of it."))
        }
        .card {
            table.code { @for (number, text) in shown {
                tr #{ "L" (number) } .marked[route.line == Some(number)] {
                    th { (number) } td { (line(text)) }
                }
                @for finding in by_line.get(&number).into_iter().flatten().take(FINDINGS_PER_PAGE) {
                    tr { th {} td { (annotation(snapshot, finding)) } }
                }
            } }
            (pager.links(|page| File { page, ..route.tab(View::Text) }.href(snapshot.scope)))
        }
    })
}

pub fn line(text: &str) -> Markup {
    let (shown, rest) = text.split_at(text.floor_char_boundary(LONGEST_LINE));
    html! { (shown) @if !rest.is_empty() { span.faint { " … (the line goes on)" } } }
}
