//! What can be wrong with an archive's bytes.

/// What is wrong with a directory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DirectoryFault {
    /// A record lies outside the file or the directory.
    #[error("{what} at offset {offset} runs past the end, at {end}")]
    OutOfRange {
        /// The kind of record.
        what: &'static str,
        /// Where it starts.
        offset: u64,
        /// Where the space for it ends.
        end: u64,
    },
    /// Two folders have the same node, or one holds itself.
    #[error("the folder at offset {0} holds itself or is listed twice")]
    SharedNode(u32),
    /// Folders list more entries than there is room for.
    #[error("its folders share their entries")]
    SharedEntries,
    /// A compressed block of a version 2 directory does not decode.
    #[error("a block does not decode: {0}")]
    Block(hapi_codec::Error),
}

/// What is wrong with a member's data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The data lies past the end of the archive.
    #[error("its data runs to byte {end}, but the archive has only {len}")]
    CutShort {
        /// Where the data should end.
        end: u64,
        /// The archive's length.
        len: u64,
    },
    /// A chunk does not decode.
    #[error("chunk {number}: {cause}")]
    Chunk {
        /// Which chunk, from 1.
        number: u64,
        /// The codec's finding.
        cause: hapi_codec::Error,
    },
    /// A chunk's header declares a length that does not fit its place in the file.
    #[error("chunk {number}: it declares {found} bytes, expected {expected}")]
    ChunkLength {
        /// Which chunk, from 1.
        number: u64,
        /// The length of its place.
        expected: u64,
        /// The declared length.
        found: u64,
    },
    /// A chunk's payload is far longer than any packer needs for its data.
    #[error("chunk {number}: its payload of {len} bytes is far longer than its data")]
    OversizedPayload {
        /// Which chunk, from 1.
        number: u64,
        /// The payload's length.
        len: u32,
    },
    /// The decoded bytes do not have the checksum in a version 2 directory.
    #[error("the file checksum is {found:#010x}, expected {expected:#010x}")]
    FileChecksum {
        /// The directory's value.
        expected: u32,
        /// The data's value.
        found: u32,
    },
}
