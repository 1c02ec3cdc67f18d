use std::path::Path;

use anyhow::anyhow;
use hapi_vfs::report::Listing;

use super::{Mounter, archives};
use crate::status::Status;
use crate::ui::{self, Cell, Format, Table};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount ls units -C C:\\Games\\TA")]
pub struct Args {
    /// A folder or a file in the game [default: the top]
    path: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let vfs = mounter.mount(None)?;
        let path = mounter.resolve(self.path.as_deref().unwrap_or_default());
        let is_host_folder = self.path.is_some_and(|path| Path::new(&path).is_dir());
        let listing = Listing::new(&vfs, path).map_err(|error| {
            anyhow!("{error}{}", if is_host_folder { "; name a game folder with -C" } else { "" })
        })?;
        self.format.print(&listing, |page| {
            let mut table = Table::new(&["", ">", "", "", ""]);
            for entry in &listing.entries {
                match entry.file() {
                    Some(file) => table.row([
                        file.name().into(),
                        file.size().into(),
                        Cell::styled(ui::FAINT, file.source().name()),
                        Cell::styled(ui::FAINT, archives::date(file.date())),
                        Cell::styled(
                            ui::CAUTION,
                            file.dispute().map(archives::dispute_mark).unwrap_or_default(),
                        ),
                    ]),
                    None => {
                        table.row([Cell::styled(ui::STRONG, format_args!("{}/", entry.name()))])
                    }
                }
            }
            table.print(page);
            archives::print_order(page, listing.order.as_ref());
        })?;
        Ok(Status::Success)
    }
}
