use std::sync::Arc;

use hapi_archive::{Archive, Folder, Tree};

/// What a source's files are read from.
#[derive(Debug)]
pub(crate) enum Content {
    Archive(Arc<Archive>),
    Folder(Box<Folder>),
}

impl Content {
    #[inline]
    pub(crate) fn tree(&self) -> &Tree {
        match self {
            Content::Archive(archive) => archive.tree(),
            Content::Folder(folder) => folder.tree(),
        }
    }

    /// How many files and folders count against the limit.
    pub(crate) fn entries(&self) -> u64 {
        self.tree().entry_count() as u64 - 1
    }

    pub(crate) fn archive(&self) -> Option<&Archive> {
        if let Content::Archive(archive) = self { Some(archive) } else { None }
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        if let Content::Folder(folder) = self { Some(folder) } else { None }
    }
}
