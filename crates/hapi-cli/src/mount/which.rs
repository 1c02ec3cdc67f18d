use anyhow::anyhow;
use hapi_vfs::report::Which;

use super::{Mounter, archives};
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Size, Table, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount which units/armcom.fbi -C C:\\Games\\TA")]
pub struct Args {
    /// A file in the game
    path: String,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let vfs = mounter.mount(None)?;
        let path = mounter.resolve(&self.path);
        let which = Which::new(&vfs, &path).map_err(|error| {
            let namesake = vfs.namesakes(&path).next();
            anyhow!(
                "{error}{}",
                namesake.map(|file| format!("; there is {}", file.path())).unwrap_or_default()
            )
        })?;
        if let Some(first) = which.not_searched.first() {
            ui::warning(format_args!(
                "did not look inside {}, starting with {}: that would pass a limit; see --limit",
                count(which.not_searched.len(), "skipped archive"),
                first.source_path
            ));
        }
        self.format.print(&which, |page| print(page, &which))?;
        Ok(Status::failure_if(which.layers.is_empty()))
    }
}

fn print(page: &mut Page, which: &Which) {
    page.styled(ui::STRONG, &which.virtual_path);
    match &which.active_source_path {
        Some(path) => page.line(format_args!(" comes from {path}")),
        None => page.text(" ").styled(ui::BAD, "is in no mounted source").end(),
    }
    archives::print_order(page, which.order.as_ref());
    let mut table = Table::new(&["", "", ">", "", ""]);
    for layer in &which.layers {
        let (outcome, why) = match &layer.loses_because {
            Some(why) => (Cell::styled(ui::FAINT, "loses"), why.to_string()),
            None => (
                Cell::styled(ui::GOOD, "wins"),
                if which.layers.len() == 1 { "the only copy".into() } else { String::new() },
            ),
        };
        let start = [outcome, (&layer.origin.source).into(), Size(layer.size).into()];
        let date = which.order.as_ref().map(|_| archives::date(layer.date).into());
        table.row(start.into_iter().chain(date).chain([why.into()]));
    }
    table.print(page);
    if let Some(dispute) = &which.dispute {
        page.text("  ").styled(ui::CAUTION, archives::dispute_mark(dispute)).end();
    }
    if !which.skipped_copies.is_empty() {
        page.heading("Copies in archives that are not mounted");
        archives::print_skipped(page, which.skipped_copies.iter().map(|copy| &copy.archive));
    }
}
