//! `kbot studio`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use hapi_context::Contexts;
use hapi_studio::{Error, Studio};
use hapi_vfs::Limits;

use crate::mount::{MountOptions, Typed};
use crate::status::Status;
use crate::ui;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot studio C:\\Games\\TA
  kbot studio C:\\Games\\TA --workspace mymod    Also preflight and export a mod")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 8100)]
    port: u16,
    /// A mod's work folder, to preflight and to download as a .ufo
    #[arg(long, value_name = "FOLDER")]
    workspace: Option<PathBuf>,
    #[command(flatten)]
    typed: Typed,
    #[command(flatten)]
    options: MountOptions,
}

impl Args {
    pub fn run(mut self, limits: Limits) -> Result<Status> {
        // Advised commands will be typed in another terminal, so they cannot rely on its defaults.
        if self.dir.is_none() && self.options.dir.is_none() && self.options.context.is_none() {
            self.options.context = Contexts::load()?.active()?;
            self.dir = self.options.context.is_none().then(|| ".".into());
        }
        let studio = Studio::new(self.options.builder(self.dir.as_deref(), limits)?)
            .invocation(self.typed.with(&self.options, self.dir.as_deref()));
        let studio = self.workspace.iter().fold(studio, Studio::workspace);
        let server = studio.bind(self.port).map_err(|error| match error {
            Error::Listen { .. } => anyhow!("{error}; choose another with --port"),
            _ => error.into(),
        })?;
        ui::print(|page| page.styled(ui::STRONG, server.url()).end())?;
        ui::note("open that address in a browser; Ctrl-C stops the studio");
        server.run()?;
        Ok(Status::Success)
    }
}
