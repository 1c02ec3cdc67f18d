//! The byte-level layer of HAPI archives: cipher, checksums, SQSH chunks, LZ77 and zlib.
//!
//! Nothing here does I/O. To read an archive, use `hapi-archive`.
//!
//! ```
//! use hapi_codec::{Codec, Decoder, Effort, Encoder, Keystream};
//!
//! let text = b"[UNITINFO] { Name=Commander; Description=Commander; }";
//! let mut chunk = Vec::new();
//! Encoder::default().encode(text, Codec::Lz77, Effort::Default, true, &mut chunk);
//!
//! let mut buffer = Vec::new();
//! let decoded = Decoder::default().decode(&chunk, Keystream::NONE, &mut buffer)?;
//! assert_eq!(&buffer[decoded.range], text);
//! # Ok::<(), hapi_codec::Error>(())
//! ```

mod buffer;
mod checksum;
mod cipher;
mod decoded;
#[cfg(feature = "encode")]
mod encoder;
mod error;
pub mod lz77;
#[cfg(feature = "encode")]
mod piecewise;
mod scramble;
mod sqsh;
mod stream;
mod zlib;

pub use checksum::FileChecksum;
pub use cipher::{Key, Keystream};
pub use decoded::{Decoded, ZlibQuirk};
#[cfg(feature = "encode")]
pub use encoder::Encoder;
pub use error::Error;
#[cfg(feature = "encode")]
pub use piecewise::PiecewiseEncoder;
pub use scramble::sum_payload;
pub use sqsh::{ChunkHeader, Codec, Decoder};
pub use stream::ChunkStream;

/// How hard an encoder looks for a smaller result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Fast, and within a few percent of the smallest.
    #[default]
    Default,
    /// From 1 (fastest) to 9 (smallest). Other values are clamped.
    Level(u8),
    /// A shortest-path parse for LZ77, and Zopfli for zlib, which is very slow.
    Best,
}
