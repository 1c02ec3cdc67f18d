use std::time::SystemTime;

use hapi_archive::Entry;

/// What is known of a file or folder without reading it, as in [`std::fs::Metadata`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metadata {
    is_dir: bool,
    len: u64,
    modified: Option<SystemTime>,
}

impl Metadata {
    pub(crate) const FOLDER: Metadata = Metadata { is_dir: true, len: 0, modified: None };

    pub(crate) fn of(entry: Entry<'_>) -> Metadata {
        if entry.is_dir() {
            return Metadata::FOLDER;
        }
        Metadata { is_dir: false, len: entry.size(), modified: entry.modified() }
    }

    /// Whether it is a folder.
    pub fn is_dir(&self) -> bool {
        self.is_dir
    }

    /// Whether it is a file.
    pub fn is_file(&self) -> bool {
        !self.is_dir
    }

    /// The decoded size in bytes; 0 for a folder.
    #[expect(clippy::len_without_is_empty, reason = "an empty folder would be a wrong answer")]
    pub fn len(&self) -> u64 {
        self.len
    }

    /// The date of a loose file or a version 2 member. Version 1 members and folders have none.
    pub fn modified(&self) -> Option<SystemTime> {
        self.modified
    }
}
