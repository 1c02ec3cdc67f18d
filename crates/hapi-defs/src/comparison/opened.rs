//! What a user has named for a comparison.

use std::path::Path;

use hapi_archive::{ErrorKind, Foreign, OpenOptions};
use hapi_vfs::report::Side;
use hapi_vfs::{Archive, Vfs};

use super::{Manifest, Operand};
use crate::Result;

/// An [`Operand`] that owns its data.
#[derive(Debug)]
pub enum Opened {
    /// A mounted game.
    Game(Vfs),
    /// One archive.
    Archive(Box<Archive>),
    /// A game that is elsewhere.
    Manifest(Manifest),
}

impl Opened {
    /// Opens an archive or a manifest, whichever the file is.
    pub fn file(path: &Path, options: &OpenOptions) -> Result<Opened> {
        match options.open(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotAnArchive(Foreign::Unknown)) => {
                Manifest::open(path).map(Opened::Manifest)
            }
            archive => Ok(Opened::Archive(archive?.into())),
        }
    }

    /// It, as a comparison takes it.
    pub fn operand(&self) -> Operand<'_> {
        match self {
            Opened::Game(vfs) => Side::Game(vfs).into(),
            Opened::Archive(archive) => Side::Archive(archive).into(),
            Opened::Manifest(manifest) => manifest.into(),
        }
    }
}
