use std::path::Path;

use anyhow::anyhow;
use hapi_vfs::{DirEntry, GamePath};

use super::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Table};

/// List a folder of the game, with each file's size and source
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount ls units -C C:\\Games\\TA")]
pub struct Args {
    /// A folder or a file in the game [default: the top]
    path: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Listing<'a> {
    path: GamePath,
    count: usize,
    entries: Vec<DirEntry<'a>>,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let vfs = mounter.mount(None)?;
        let path = mounter.resolve(self.path.as_deref().unwrap_or_default());
        let entries = vfs
            .read_dir(&path)
            .or_else(|error| vfs.get(&path).map(|file| vec![file.into()]).ok_or(error));
        let is_host_folder = self.path.is_some_and(|path| Path::new(&path).is_dir());
        let entries = entries.map_err(|error| {
            anyhow!("{error}{}", if is_host_folder { "; name a game folder with -C" } else { "" })
        })?;
        let listing = Listing { path, count: entries.len(), entries };
        self.format.print(&listing, |page| {
            let mut table = Table::new(&["", ">", ""]);
            for entry in &listing.entries {
                match entry.file() {
                    Some(file) => table.row([
                        file.name().into(),
                        file.size().into(),
                        Cell::styled(ui::FAINT, file.source().name()),
                    ]),
                    None => {
                        table.row([Cell::styled(ui::STRONG, format_args!("{}/", entry.name()))])
                    }
                }
            }
            table.print(page);
        })?;
        Ok(Status::Success)
    }
}
