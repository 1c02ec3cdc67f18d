use hapi_vfs::Pattern;
use hapi_vfs::report::Hit;

use super::Mounter;
use crate::status::Status;
use crate::ui::{self, Format};

/// Print the path of every file that matches
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount find \"arm*.fbi\" -C C:\\Games\\TA")]
pub struct Args {
    /// With no separator it matches file names, otherwise whole paths; ** spans folders
    glob: Pattern,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Found {
    total: usize,
    hits: Vec<Hit>,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let vfs = mounter.mount(None)?;
        let files = vfs.find(&self.glob);
        if self.format.json {
            ui::print_json(&Found {
                total: files.len(),
                hits: files.into_iter().map(Hit::from).collect(),
            })?;
        } else if files.is_empty() {
            ui::note(ui::no_match(&self.glob));
        } else {
            ui::print(|page| files.iter().for_each(|file| page.line(file.path())))?;
        }
        Ok(Status::Success)
    }
}
