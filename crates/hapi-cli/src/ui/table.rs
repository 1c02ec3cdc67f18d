use std::fmt::Display;

use anstyle::Style;
use textwrap::core::display_width;

use super::page::escape;
use super::{FAINT, PLAIN, Page};

/// A longer cell pushes the rest of its own row along, instead of widening every row.
const WIDEST_COLUMN: usize = 60;

/// Rows in aligned columns, indented by two spaces.
pub struct Table {
    is_numeric: Vec<bool>,
    rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub fn styled(style: Style, text: impl Display) -> Cell {
        Cell { text: escape(text), style }
    }
}

impl<T: Display> From<T> for Cell {
    fn from(text: T) -> Cell {
        Cell::styled(PLAIN, text)
    }
}

impl Table {
    /// A heading that starts with `>` aligns its column to the right. Empty headings take no row.
    pub fn new(headings: &[&str]) -> Table {
        let header: Vec<Cell> = headings
            .iter()
            .map(|heading| Cell::styled(FAINT, heading.trim_start_matches('>')))
            .collect();
        let has_header = header.iter().any(|cell| !cell.text.is_empty());
        Table {
            is_numeric: headings.iter().map(|heading| heading.starts_with('>')).collect(),
            rows: has_header.then_some(header).into_iter().collect(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn print(&self, page: &mut Page) {
        let mut widths = vec![0; self.is_numeric.len()];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = display_width(&cell.text).clamp(*width, WIDEST_COLUMN);
            }
        }
        for row in &self.rows {
            // Padding waits for the next text, so that no line ends in spaces.
            let mut pending = 0;
            for ((cell, &width), &is_numeric) in
                row.iter().zip(&widths).zip(&self.is_numeric).filter(|((_, width), _)| **width > 0)
            {
                let padding = width.saturating_sub(display_width(&cell.text));
                pending += 2 + if is_numeric { padding } else { 0 };
                if !cell.text.is_empty() {
                    page.text(format_args!("{:1$}", "", std::mem::take(&mut pending)))
                        .styled(cell.style, &cell.text);
                }
                pending += if is_numeric { 0 } else { padding };
            }
            page.end();
        }
    }
}
