//! `kbot completions` and `kbot man`: the command line, described to other programs.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::status::Status;
use crate::ui;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot completions powershell | Out-String | Invoke-Expression
  kbot completions bash > ~/.local/share/bash-completion/completions/kbot")]
pub struct Completions {
    /// Your shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<Status> {
        // The generator panics if a write fails, as into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "kbot", &mut script);
        ui::print_bytes(&script[..])?;
        Ok(Status::Success)
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot man ~/.local/share/man/man1")]
pub struct Man {
    /// The folder to write to; earlier kbot pages there are replaced
    dir: PathBuf,
}

impl Man {
    pub fn run(self, command: clap::Command) -> Result<Status> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        fs::create_dir_all(&self.dir)
            .and_then(|()| write_pages(&command, &self.dir))
            .with_context(|| self.dir.display().to_string())?;
        ui::print(|page| page.text("Wrote the man pages in ").line(self.dir.display()))?;
        Ok(Status::Success)
    }
}

fn write_pages(command: &clap::Command, dir: &Path) -> io::Result<()> {
    let footer = concat!("kbot ", env!("CARGO_PKG_VERSION"));
    clap_mangen::Man::new(command.clone()).source(footer).generate_to(dir)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, dir))
}
