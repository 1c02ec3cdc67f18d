//! The records of version 2. A name is an offset into the names block, and a "first" field is one
//! into the directory block.

use super::record::record;

record! {
    /// The start of the archive.
    HeaderRecord {
        marker: u32,
        version: u32,
        directory_offset: u32,
        directory_len: u32,
        names_offset: u32,
        names_len: u32,
        first_data: u32,
        /// 0 if the archive is unsigned.
        signature_offset: u32,
    }
}

record! {
    /// A folder. The root's record is at the start of the directory block.
    FolderRecord {
        name: u32,
        first_subfolder: u32,
        subfolder_count: u32,
        first_file: u32,
        file_count: u32,
    }
}

record! {
    /// A file.
    FileRecord {
        name: u32,
        /// Where its data is in the archive.
        offset: u32,
        /// The decoded size.
        size: u32,
        /// The length of its one chunk, or 0 for the bytes alone.
        stored_len: u32,
        /// In Unix time.
        date: u32,
        /// The [`FileChecksum`](hapi_codec::FileChecksum) of the decoded bytes.
        checksum: u32,
    }
}
