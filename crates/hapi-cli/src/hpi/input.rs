use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hapi_archive::{Archive, OpenOptions};

use crate::status::UsageError;

/// Whether an operand names a file. `-` stands for stdin or stdout instead.
pub fn names_a_file(operand: &Path) -> bool {
    operand != Path::new("-")
}

/// An archive on disk or on stdin.
#[derive(Debug, clap::Args)]
pub struct Input {
    /// The archive, or - for stdin
    pub archive: Option<PathBuf>,

    /// Read the archive from stdin
    #[arg(long)]
    pub stream: bool,
}

/// A report with the name of its archive.
#[derive(serde::Serialize)]
pub struct Named<T> {
    pub archive: String,
    #[serde(flatten)]
    pub report: T,
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.archive.as_deref().filter(|path| names_a_file(path))
    }

    pub fn open(&self, options: OpenOptions) -> Result<Archive> {
        match self.path() {
            Some(_) if self.stream => {
                Err(UsageError::new("give an archive or --stream, not both").into())
            }
            Some(path) => Ok(options.open(path)?),
            None if io::stdin().is_terminal() => {
                Err(UsageError::new("name an archive, or pipe one in").into())
            }
            None => options.open_stream(io::stdin().lock()).context("stdin"),
        }
    }

    pub fn name(&self) -> String {
        self.path().map_or("stdin".into(), |path| path.display().to_string())
    }
}
