use hapi_codec::Key;

use super::CHUNK_LEN;

/// Where a file's data lies in the bytes that hold it, and how it is stored there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub(crate) key: Key,
    pub(crate) offset: u64,
    /// The decoded size.
    pub(crate) size: u64,
    pub(crate) storage: Storage,
    /// The version 2 checksum of the decoded bytes.
    pub(crate) checksum: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    /// The bytes alone.
    Plain,
    /// A size table and then chunks, as in version 1.
    Chunks,
    /// One chunk of this stored length, as in version 2.
    OneChunk(u32),
}

impl Extent {
    /// The length of the size table in front of the chunks, or 0 if there is none.
    pub(crate) fn table_len(&self) -> u64 {
        if self.storage == Storage::Chunks { table_len(self.size) } else { 0 }
    }

    /// How much of the file is read or decoded in one piece.
    pub(crate) fn block_len(&self) -> u64 {
        if let Storage::OneChunk(_) = self.storage { self.size } else { CHUNK_LEN }
    }

    /// Whether the file is a single chunk, whose own checksum shows a torn read.
    pub(crate) fn is_one_chunk(&self) -> bool {
        self.storage != Storage::Plain && self.size <= self.block_len()
    }
}

/// The length of the size table of a compressed version 1 file.
pub(crate) fn table_len(size: u64) -> u64 {
    size.div_ceil(CHUNK_LEN) * size_of::<u32>() as u64
}
