//! `kbot studio`.

use hapi_vfs::Limits;

use crate::mount::MountOptions;
use crate::status::Status;

/// See a game folder in a browser
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: MountOptions,
}

impl Args {
    pub fn run(self, _: Limits) -> anyhow::Result<Status> {
        anyhow::bail!("not built yet")
    }
}
