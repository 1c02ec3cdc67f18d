//! A file as a hex dump.

use maud::{Markup, html};

use super::subject::Subject;
use crate::download::read;
use crate::failure::Result;
use crate::html::Pager;
use crate::routes::{File, Route, View};

const BYTES_PER_PAGE: usize = 4096;
const BYTES_PER_ROW: usize = 16;

pub fn hex(Subject { snapshot, route, entry, .. }: &Subject<'_>) -> Result<Markup> {
    let size = usize::try_from(entry.size()).unwrap_or(usize::MAX);
    let pager = Pager::new(size, BYTES_PER_PAGE, route.page);
    let range = pager.range();
    let bytes = read(*entry, range.start as u64..range.end as u64)?;
    let letter = |&byte: &u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '·' };
    Ok(html! {
        .card {
            table.code.hex {
                @for (offset, row) in range.step_by(BYTES_PER_ROW).zip(bytes.chunks(BYTES_PER_ROW)) {
                    tr {
                        th { (format_args!("{offset:08X}")) }
                        td { @for half in row.chunks(BYTES_PER_ROW / 2) {
                            @for byte in half { (format_args!("{byte:02X} ")) } " "
                        } }
                        td.wide { (row.iter().map(letter).collect::<String>()) }
                    }
                }
            }
            (pager.links(|page| File { page, ..route.tab(View::Hex) }.href(snapshot.scope)))
        }
    })
}
