//! A file as numbered lines, in the game's code page.

use hapi_archive::decode_text;
use hapi_defs::Finding;
use maud::{Markup, html};

use super::Subject;
use crate::download::read;
use crate::failure::Result;
use crate::html::{Pager, Size, Tone, notice};
use crate::pages::findings::annotation;
use crate::routes::{File, Route, View};

pub const LINES_PER_PAGE: usize = 1000;
/// The most of one file that a page decodes.
pub const LONGEST_TEXT: u64 = 2 << 20;
const LONGEST_LINE: usize = 2000;

pub fn text(subject: &Subject<'_>) -> Result<Markup> {
    let Subject { route, entry, findings, .. } = subject;
    let bytes = read(*entry, 0..LONGEST_TEXT)?;
    let text = decode_text(&bytes);
    let page = route.line.map(|line| line.div_ceil(LINES_PER_PAGE)).or(route.page);
    let last = text.lines().count();
    // A fault at the end of the file lies after its last line end.
    let row_of = |finding: &Finding| finding.line.map(|line| last.min(line as usize));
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
                @for finding in findings.iter().filter(|finding| row_of(finding) == Some(number)) {
                    tr { th {} td { (annotation(subject.snapshot, finding)) } }
                }
            } }
            (pager.links(|page| File { page, ..route.tab(View::Text) }.href()))
        }
    })
}

pub fn line(text: &str) -> Markup {
    let (shown, rest) = text.split_at(text.floor_char_boundary(LONGEST_LINE));
    html! { (shown) @if !rest.is_empty() { span.faint { " … (the line goes on)" } } }
}
