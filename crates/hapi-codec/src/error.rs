/// Why a chunk could not be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The chunk does not start with `SQSH`.
    #[error("the marker is \"{}\", not \"SQSH\"", .0.escape_ascii())]
    Marker([u8; 4]),
    /// The header names neither LZ77 nor zlib.
    #[error("compression method {0} is unknown")]
    UnknownCodec(u8),
    /// The header or the payload runs past the bytes given.
    #[error("it needs {expected} bytes but has {found}")]
    Truncated {
        /// Bytes needed.
        expected: u64,
        /// Bytes present.
        found: u64,
    },
    /// The payload does not add up to the header's checksum.
    #[error("the checksum is {found:#x}, expected {expected:#x}")]
    Checksum {
        /// The header's value.
        expected: u32,
        /// The payload's sum.
        found: u32,
    },
    /// The payload decodes to fewer bytes than declared.
    #[error("it decodes to {found} bytes, expected {expected}")]
    TooShort {
        /// The declared length.
        expected: usize,
        /// The decoded length.
        found: usize,
    },
    /// An LZ77 stream goes on past its declared length.
    #[error("it decodes to more than the {expected} bytes expected")]
    TooLong {
        /// The declared length.
        expected: usize,
    },
    /// An LZ77 stream stops without its terminator.
    #[error("the LZ77 stream has no terminator")]
    Unterminated,
    /// The host refused memory for the output.
    #[error("there is not enough memory for {0} decoded bytes")]
    OutOfMemory(usize),
}
