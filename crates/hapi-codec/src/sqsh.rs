//! SQSH chunks: a 19-byte header and a compressed, usually scrambled, payload.

use std::fmt;

use crate::buffer::grow;
use crate::{Decoded, Error, Keystream, lz77, scramble, zlib};

/// How a chunk's payload is compressed. The discriminants are those of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// Cavedog's LZ77.
    Lz77 = 1,
    /// An RFC 1950 stream.
    Zlib = 2,
}

/// The fields in front of a chunk's payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkHeader {
    /// How the payload is compressed.
    pub codec: Codec,
    /// Whether the payload is scrambled.
    pub scrambled: bool,
    /// The length of the payload.
    pub payload_len: u32,
    /// The length that the payload claims to decode to.
    pub decoded_len: u32,
    /// The wrapping sum of the payload's bytes while scrambled.
    pub checksum: u32,
}

impl ChunkHeader {
    /// The bytes that a chunk starts with.
    pub const MARKER: [u8; 4] = *b"SQSH";
    /// The stored length of a header.
    pub const LEN: usize = 19;

    /// Reads the header at the start of `chunk`, which is still under `cipher`.
    pub fn parse(chunk: &[u8], cipher: Keystream) -> Result<ChunkHeader, Error> {
        let mut bytes = *chunk.first_chunk::<{ Self::LEN }>().ok_or(truncated(0, chunk))?;
        cipher.apply(&mut bytes);
        let word = |at: usize| [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
        if word(0) != Self::MARKER {
            return Err(Error::Marker(word(0)));
        }
        Ok(ChunkHeader {
            codec: match bytes[5] {
                1 => Codec::Lz77,
                2 => Codec::Zlib,
                other => return Err(Error::UnknownCodec(other)),
            },
            scrambled: bytes[6] != 0,
            payload_len: u32::from_le_bytes(word(7)),
            decoded_len: u32::from_le_bytes(word(11)),
            checksum: u32::from_le_bytes(word(15)),
        })
    }

    /// The stored length of the header and the payload.
    pub fn chunk_len(&self) -> u64 {
        Self::LEN as u64 + u64::from(self.payload_len)
    }
}

fn truncated(payload_len: u32, chunk: &[u8]) -> Error {
    let expected = ChunkHeader::LEN as u64 + u64::from(payload_len);
    Error::Truncated { expected, found: chunk.len() as u64 }
}

/// Decodes chunks. Reusing one saves its allocations.
#[derive(Default)]
pub struct Decoder {
    payload: Vec<u8>,
    inflater: zlib::Inflater,
}

impl Decoder {
    /// Decodes `chunk`, which is still under `cipher`, into `out`.
    ///
    /// `out` may hold anything and is never shortened, so that reusing it costs nothing. It grows
    /// with what the payload yields, not with what the header claims.
    pub fn decode(
        &mut self,
        chunk: &[u8],
        cipher: Keystream,
        out: &mut Vec<u8>,
    ) -> Result<Decoded, Error> {
        let header = ChunkHeader::parse(chunk, cipher)?;
        let stored = chunk[ChunkHeader::LEN..]
            .get(..header.payload_len as usize)
            .ok_or(truncated(header.payload_len, chunk))?;
        let payload = grow(&mut self.payload, stored.len())?;
        let found =
            scramble::unscramble(stored, cipher.skip(ChunkHeader::LEN), header.scrambled, payload);
        if found != header.checksum {
            return Err(Error::Checksum { expected: header.checksum, found });
        }

        let expected = header.decoded_len as usize;
        let decoded = match header.codec {
            Codec::Lz77 => Decoded { range: lz77::decode(payload, expected, out)?, quirk: None },
            Codec::Zlib => self.inflater.inflate(payload, expected, out)?,
        };
        if decoded.range.len() < expected {
            return Err(Error::TooShort { expected, found: decoded.range.len() });
        }
        Ok(decoded)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
    }
}
