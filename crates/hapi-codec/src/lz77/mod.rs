//! Cavedog's LZ77.
//!
//! A tag byte gives eight flags, lowest bit first. A clear flag is a literal byte. A set flag is a
//! `u16` with a position in a 4,096-byte ring in its top 12 bits, and the length less 2 in the
//! rest. The ring starts zeroed and is written from position 1. Position 0 ends the stream.
//!
//! ```
//! use hapi_codec::{Effort, lz77};
//!
//! let mut stream = Vec::new();
//! lz77::Encoder::default().encode(b"abababab", Effort::Default, &mut stream);
//! assert_eq!(stream, [0b1100, b'a', b'b', 0x14, 0x00, 0x00, 0x00]);
//!
//! let mut out = Vec::new();
//! let range = lz77::decode(&stream, 8, &mut out)?;
//! assert_eq!(&out[range], b"abababab");
//! # Ok::<(), hapi_codec::Error>(())
//! ```

mod decode;
#[cfg(feature = "encode")]
mod encode;
#[cfg(feature = "encode")]
mod joiner;
#[cfg(feature = "encode")]
mod matches;
mod tables;

pub(crate) use decode::Pieces;
pub use decode::decode;
#[cfg(feature = "encode")]
pub use encode::Encoder;
#[cfg(feature = "encode")]
pub(crate) use joiner::Joiner;

const RING_LEN: usize = 4096;
const TOKENS_PER_TAG: usize = 8;
const MIN_MATCH: usize = 2;
const MAX_MATCH: usize = 17;

/// Where the ring holds the byte at `index` of the decoded data.
fn ring_position(index: usize) -> usize {
    (index + 1) % RING_LEN
}
