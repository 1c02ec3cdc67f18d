//! CSV in which a mod's text stays text.

use anyhow::Result;

use crate::ui;

/// Excel takes a file without this mark for the system's code page, and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub fn print(rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows {
        csv.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    let bytes = csv.into_inner()?;
    let mark = if bytes.is_ascii() { "" } else { BYTE_ORDER_MARK };
    Ok(ui::print_bytes(&[mark.as_bytes(), &bytes].concat()[..])?)
}

/// A spreadsheet runs a cell that starts with one of these signs as a formula, unless an
/// apostrophe comes first. A number may keep its sign.
fn as_text(cell: &str) -> String {
    let cell = ui::escape(cell);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if cell.starts_with(['=', '+', '-', '@']) && !is_number { format!("'{cell}") } else { cell }
}
