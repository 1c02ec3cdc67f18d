use super::Mounter;
use crate::status::Status;
use crate::ui;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount cat units/armcom.fbi -C C:\\Games\\TA")]
pub struct Args {
    /// A file in the game
    path: String,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        ui::print_file(mounter.mount(None)?.open(mounter.resolve(&self.path))?)?;
        Ok(Status::Success)
    }
}
