//! Everything that reaches the terminal. Results go to stdout, and all else to stderr.

mod advice;
mod bytes;
mod extraction;
mod interrupt;
mod page;
mod pipe;
mod progress;
mod table;
mod words;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub use advice::set_advisor;
use anstyle::{AnsiColor, Style};
pub use bytes::{print_bytes, print_file};
pub use extraction::{no_match, report_extraction};
pub use hapi_archive::words::{count, number};
pub use hapi_context::is_unprintable;
use hapi_context::remedy_of;
use hapi_defs::Remedy;
use indexmap::IndexSet;
pub use interrupt::{Shield, is_interrupted};
pub use page::{Page, escape};
pub use pipe::{delivered, is_unread};
pub use progress::Job;
pub use table::{Cell, Table};
pub use words::{Size, percent};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

// The `--json` flag of a command that reports. A doc comment would become that command's help.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Format {
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints `report` as JSON, or has `text` lay it out.
    pub fn print(
        self,
        report: &impl serde::Serialize,
        text: impl FnOnce(&mut Page),
    ) -> io::Result<()> {
        if self.json { print_json(report) } else { print(text) }
    }
}

/// Prints what `text` lays out.
pub fn print(text: impl FnOnce(&mut Page)) -> io::Result<()> {
    let mut page = Page::stdout();
    text(&mut page);
    page.finish()
}

pub fn print_json(report: &impl serde::Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut stdout, report).map_err(io::Error::from);
    delivered(written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
}

pub fn error(message: impl Display) {
    tell(BAD.bold(), "error", message);
}

/// Tells of each error from a library, and then of each of their remedies, once.
pub fn errors<'a, E: Error + 'static>(errors: impl IntoIterator<Item = &'a E>) {
    let mut remedies = IndexSet::new();
    for failure in errors {
        error(failure);
        remedies.extend(remedy_of(failure));
    }
    remedies.iter().for_each(advise);
}

/// Follows an error with what to do about it.
pub fn advise(remedy: &Remedy) {
    let mut page = Page::stderr();
    page.remedy("  fix: ", PLAIN, remedy);
    page.flush();
}

pub fn warning(message: impl Display) {
    tell(CAUTION.bold(), "warning", message);
}

pub fn note(message: impl Display) {
    tell(STRONG, "note", message);
}

fn tell(style: Style, label: &str, message: impl Display) {
    let mut page = Page::stderr();
    page.styled(style, label).line(format_args!(": {message}"));
    // With stderr gone, there is nobody left to tell. Stdout may still have its reader.
    page.flush();
}
