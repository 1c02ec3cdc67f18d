use std::path::PathBuf;

use hapi_archive::OpenOptions;

use crate::status::Status;
use crate::ui;

/// Write one member's bytes to stdout
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi cat totala1.hpi units/armcom.fbi")]
pub struct Args {
    /// The archive
    archive: PathBuf,
    /// The member's path
    path: String,
}

impl Args {
    pub fn run(self, options: OpenOptions) -> anyhow::Result<Status> {
        ui::print_file(options.open(&self.archive)?.tree().file(&self.path)?.open()?)?;
        Ok(Status::Success)
    }
}
