//! The records of version 1. Every offset counts from the start of the archive.

use super::record::record;

/// The bit of [`EntryRecord::flags`] that marks a folder.
pub(crate) const FOLDER_FLAG: u8 = 1;

record! {
    /// The start of the archive. The cipher covers what follows it.
    HeaderRecord {
        marker: u32,
        version: u32,
        /// The offset at which the directory ends.
        directory_size: u32,
        /// Only the low byte counts.
        key: u32,
        /// The offset of the root's [`FolderRecord`].
        start: u32,
    }
}

record! {
    /// A folder's list of entries.
    FolderRecord {
        /// A negative count means none.
        entry_count: i32,
        first_entry: u32,
    }
}

record! {
    /// One name in a folder.
    EntryRecord {
        name: u32,
        /// The offset of a [`FolderRecord`] or a [`FileRecord`].
        record: u32,
        flags: u8,
    }
}

record! {
    /// Where a file's data is.
    FileRecord {
        offset: u32,
        /// The decoded size.
        size: u32,
        /// 0 for the bytes alone. Any other value means a size table and chunks.
        method: u8,
    }
}
