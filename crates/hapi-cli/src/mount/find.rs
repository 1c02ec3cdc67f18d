use hapi_vfs::report::Found;
use hapi_vfs::{File, Pattern};

use super::{Mounter, archives};
use crate::status::Status;
use crate::ui::{self, Format};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount find \"arm*.fbi\" -C C:\\Games\\TA")]
pub struct Args {
    /// With no separator it matches file names, otherwise whole paths; ** spans folders
    glob: Pattern,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let vfs = mounter.mount(None)?;
        if self.format.json {
            ui::print_json(&Found::new(&vfs, &self.glob))?;
            return Ok(Status::Success);
        }
        let files = vfs.find(&self.glob);
        if files.is_empty() {
            ui::note(ui::no_match(&self.glob));
        } else {
            ui::print(|page| files.iter().for_each(|file| page.line(file.path())))?;
            let disputes: Vec<_> = files.iter().filter_map(File::dispute).collect();
            archives::note_order(vfs.order().as_ref(), &disputes);
        }
        Ok(Status::Success)
    }
}
