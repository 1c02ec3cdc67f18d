use std::path::PathBuf;

use hapi_vfs::report::{Stats, Tally};

use super::{Mounter, archives};
use crate::status::Status;
use crate::ui::{Cell, Format, Page, Size, Table, count, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount stats C:\\Games\\TA")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let snapshot = mounter.snapshot(self.dir.as_deref())?;
        let stats = snapshot.stats();
        self.format.print(stats, |page| {
            archives::print_rules(page, &stats.archives);
            print_counts(page, stats);
            page.end();
            archives::print_sources(page, &stats.archives);
        })?;
        Ok(Status::Success)
    }
}

fn print_counts(page: &mut Page, stats: &Stats) {
    let sum = |tally: Tally| format!("{} ({})", count(tally.files, "file"), Size(tally.bytes));
    page.line(format_args!(
        "{} in the game, overriding {}",
        sum(stats.total),
        sum(stats.overridden)
    ));

    page.heading("By source");
    let mut table = Table::new(&["Source", ">In use", ">Size", ">Overridden", ">Size"]);
    for source in &stats.by_source {
        table.row(
            [(&source.origin.source).into()]
                .into_iter()
                .chain(cells(source.winning))
                .chain(cells(source.overridden)),
        );
    }
    table.print(page);

    page.heading("By type");
    let mut table = Table::new(&["Type", ">Files", ">Size"]);
    for kind in &stats.by_type {
        let name = if kind.extension.is_empty() {
            "(none)".into()
        } else {
            format!(".{}", kind.extension)
        };
        table.row([name.into()].into_iter().chain(cells(kind.tally)));
    }
    table.print(page);
}

fn cells(tally: Tally) -> [Cell; 2] {
    [number(tally.files).into(), Size(tally.bytes).into()]
}
