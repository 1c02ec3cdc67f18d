//! What decoding comes to, for a whole chunk and for a piece of one.

use std::fmt;
use std::ops::Range;

/// What [`Decoder::decode`](crate::Decoder::decode) produced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// Where in the buffer the chunk's bytes are.
    pub range: Range<usize>,
    /// A flaw in the zlib stream that the game overlooks.
    pub quirk: Option<ZlibQuirk>,
}

/// What one call to a codec came to.
pub(crate) struct Step {
    /// How much of the input it has used.
    pub(crate) used: usize,
    /// Where in the buffer its output is.
    pub(crate) range: Range<usize>,
    /// Whether the stream has ended.
    pub(crate) is_end: bool,
    pub(crate) quirk: Option<ZlibQuirk>,
}

/// A flaw in a zlib stream that the game overlooks, and that released map packs have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ZlibQuirk {
    /// The stream stops before its Adler-32.
    MissingAdler,
    /// The Adler-32 is not that of the data.
    WrongAdler,
    /// Bytes follow the Adler-32.
    TrailingBytes,
    /// The stream holds more than the chunk declares.
    LongerThanDeclared,
}

impl fmt::Display for ZlibQuirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ZlibQuirk::MissingAdler => "a zlib stream has no Adler-32",
            ZlibQuirk::WrongAdler => "a zlib stream has a wrong Adler-32",
            ZlibQuirk::TrailingBytes => "a zlib stream is followed by stray bytes",
            ZlibQuirk::LongerThanDeclared => "a zlib stream is longer than declared",
        })
    }
}
