//! Compressing data into chunks.

use std::fmt;

use zlib_rs::{DeflateConfig, ReturnCode};

use crate::{ChunkHeader, Codec, Effort, lz77, scramble};

/// The version in a chunk's header, which no reader looks at.
const VERSION: u8 = 2;
const DEFAULT_LEVEL: u8 = 4;
/// One below zlib's default. That halves the Huffman blocks, which suits game data so well that
/// level 4 gets as small as level 6 otherwise does.
const MEMORY_LEVEL: i32 = 7;

/// Encodes chunks. Reusing one saves its allocations, and never changes the output.
#[derive(Default)]
pub struct Encoder {
    lz77: lz77::Encoder,
}

impl Encoder {
    /// Appends `data` to `out` as one chunk, without the outer cipher.
    ///
    /// # Panics
    ///
    /// If `data` or its payload is 4 GiB or longer, which a header cannot express.
    pub fn encode(
        &mut self,
        data: &[u8],
        codec: Codec,
        effort: Effort,
        scrambled: bool,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        out.extend([0; ChunkHeader::LEN]);
        match codec {
            Codec::Lz77 => self.lz77.encode(data, effort, out),
            Codec::Zlib => deflate(data, effort, out),
        }
        let (header, payload) = out[start..].split_at_mut(ChunkHeader::LEN);
        let len = |bytes: &[u8]| u32::try_from(bytes.len()).expect("a chunk is under 4 GiB");
        let checksum = scramble::scramble(payload, scrambled);
        let fields = ChunkHeader {
            codec,
            scrambled,
            payload_len: len(payload),
            decoded_len: len(data),
            checksum,
        };
        header.copy_from_slice(&fields.to_bytes());
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}

impl ChunkHeader {
    pub(crate) fn to_bytes(self) -> [u8; Self::LEN] {
        let mut bytes = [0; Self::LEN];
        bytes[..4].copy_from_slice(&Self::MARKER);
        bytes[4..7].copy_from_slice(&[VERSION, self.codec as u8, self.scrambled.into()]);
        bytes[7..11].copy_from_slice(&self.payload_len.to_le_bytes());
        bytes[11..15].copy_from_slice(&self.decoded_len.to_le_bytes());
        bytes[15..].copy_from_slice(&self.checksum.to_le_bytes());
        bytes
    }
}

/// How zlib-rs is to deflate, or `None` for an effort that takes Zopfli.
pub(crate) fn deflate_config(effort: Effort) -> Option<DeflateConfig> {
    let level = match effort {
        Effort::Default => DEFAULT_LEVEL,
        Effort::Level(level) => level.clamp(1, 9),
        Effort::Best => return None,
    };
    Some(DeflateConfig { mem_level: MEMORY_LEVEL, ..DeflateConfig::new(level.into()) })
}

/// Appends `data` to `out` as a zlib stream.
fn deflate(data: &[u8], effort: Effort, out: &mut Vec<u8>) {
    let Some(config) = deflate_config(effort) else {
        return zopfli::compress(zopfli::Options::default(), zopfli::Format::Zlib, data, out)
            .expect("memory can always be read and written");
    };
    let start = out.len();
    out.resize(start + zlib_rs::compress_bound(data.len()), 0);
    // A fresh state each time: a reused one keeps bytes in its window that can sway a match.
    let (stream, code) = zlib_rs::compress_slice(&mut out[start..], data, config);
    assert_eq!(code, ReturnCode::Ok, "the bound holds any stream");
    let end = start + stream.len();
    out.truncate(end);
}
