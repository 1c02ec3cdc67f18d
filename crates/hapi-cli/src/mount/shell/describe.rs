use jiff::Timestamp;

use crate::mount::Mounter;
use crate::ui::{self, Cell, Size, Table};

/// Show a file's size, its source and how it is stored
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  describe units/armcom.fbi")]
pub struct Args {
    /// A file in the game
    path: String,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<()> {
        let vfs = mounter.mount(None)?;
        let file = vfs.file(mounter.resolve(&self.path))?;
        let mut table = Table::new(&["", ""]);
        let mut row = |label: &str, value: Cell| table.row([Cell::styled(ui::FAINT, label), value]);
        row("File:", Cell::styled(ui::STRONG, file.path()));
        row("Size:", format!("{} bytes ({})", file.size(), Size(file.size())).into());
        let source = file.source();
        row("Source:", format!("{} ({})", source.name(), source.path().display()).into());
        if source.archive().is_some() {
            row("Method:", file.entry().method()?.into());
        }
        if let Some(date) = file.entry().modified().and_then(|date| Timestamp::try_from(date).ok())
        {
            row("Date:", format!("{date:.0}").into());
        }
        for copy in file.overridden() {
            row("Overrides:", copy.source().name().into());
        }
        Ok(ui::print(|page| table.print(page))?)
    }
}
