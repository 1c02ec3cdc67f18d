//! Compressing data that is too large to hold into one chunk.

use std::fmt;
use std::io::Write;

use zlib_rs::{Deflate, DeflateFlush, Status};

use crate::cipher::PERIOD;
use crate::encoder::deflate_config;
use crate::{ChunkHeader, Codec, Effort, lz77, scramble};

const IN_MEMORY: &str = "memory can always be written";

/// Encodes one chunk from pieces of its data, in memory that follows the size of a piece.
///
/// The same pieces always give the same bytes. Pieces of a megabyte compress as well as the whole.
///
/// ```
/// use hapi_codec::{Codec, Decoder, Effort, Keystream, PiecewiseEncoder};
///
/// let mut encoder = PiecewiseEncoder::new(Codec::Zlib, Effort::Default, true);
/// let mut payload = encoder.push(b"ab");
/// payload.extend(encoder.push(b"c"));
/// let (header, rest) = encoder.finish();
///
/// let (chunk, mut out) = ([&header[..], &payload, &rest].concat(), Vec::new());
/// let decoded = Decoder::default().decode(&chunk, Keystream::NONE, &mut out)?;
/// assert_eq!(&out[decoded.range], b"abc");
/// # Ok::<(), hapi_codec::Error>(())
/// ```
pub struct PiecewiseEncoder {
    compressor: Compressor,
    /// The header of what has been taken in and handed out so far.
    header: ChunkHeader,
    /// The payload that is yet to be handed out.
    pending: Vec<u8>,
}

enum Compressor {
    Lz77(lz77::Joiner),
    Deflate(Deflate),
    Zopfli(zopfli::ZlibEncoder<Vec<u8>>),
}

impl PiecewiseEncoder {
    /// Starts a chunk.
    pub fn new(codec: Codec, effort: Effort, scrambled: bool) -> PiecewiseEncoder {
        let compressor = match (codec, deflate_config(effort)) {
            (Codec::Lz77, _) => Compressor::Lz77(lz77::Joiner::new(effort)),
            (Codec::Zlib, Some(config)) => Compressor::Deflate(Deflate::new_with_config(config)),
            (Codec::Zlib, None) => {
                let (options, blocks) = Default::default();
                Compressor::Zopfli(
                    zopfli::ZlibEncoder::new(options, blocks, Vec::new()).expect(IN_MEMORY),
                )
            }
        };
        let header = ChunkHeader { codec, scrambled, payload_len: 0, decoded_len: 0, checksum: 0 };
        PiecewiseEncoder { compressor, header, pending: Vec::new() }
    }

    /// Takes in the next piece, and returns the next bytes of the payload, under no cipher.
    ///
    /// The data and the payload must each stay under 4 GiB, which is all that a header can express.
    pub fn push(&mut self, piece: &[u8]) -> Vec<u8> {
        self.header.decoded_len = self.header.decoded_len.saturating_add(piece.len() as u32);
        match &mut self.compressor {
            Compressor::Lz77(joiner) => joiner.push(piece, &mut self.pending),
            Compressor::Deflate(stream) => {
                deflate(stream, piece, DeflateFlush::NoFlush, &mut self.pending)
            }
            Compressor::Zopfli(stream) => {
                stream.write_all(piece).expect(IN_MEMORY);
                self.pending.append(stream.get_mut());
            }
        }
        // Whole periods let the scrambling start afresh each time.
        let rest = self.pending.split_off(self.pending.len() / PERIOD * PERIOD);
        seal(std::mem::replace(&mut self.pending, rest), &mut self.header)
    }

    /// Returns the header that goes before the payload, and the payload's last bytes.
    pub fn finish(self) -> ([u8; ChunkHeader::LEN], Vec<u8>) {
        let PiecewiseEncoder { compressor, mut header, mut pending } = self;
        match compressor {
            Compressor::Lz77(joiner) => joiner.finish(&mut pending),
            Compressor::Deflate(mut stream) => {
                deflate(&mut stream, &[], DeflateFlush::Finish, &mut pending)
            }
            Compressor::Zopfli(stream) => pending.extend(stream.finish().expect(IN_MEMORY)),
        }
        let rest = seal(pending, &mut header);
        (header.to_bytes(), rest)
    }
}

/// Scrambles the next part of a payload, and counts it in `header`.
fn seal(mut part: Vec<u8>, header: &mut ChunkHeader) -> Vec<u8> {
    header.checksum = header.checksum.wrapping_add(scramble::scramble(&mut part, header.scrambled));
    header.payload_len = header.payload_len.saturating_add(part.len() as u32);
    part
}

fn deflate(stream: &mut Deflate, mut input: &[u8], flush: DeflateFlush, out: &mut Vec<u8>) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let (read, written) = (stream.total_in(), stream.total_out());
        let status = stream.compress(input, &mut buffer, flush).expect("the stream is in order");
        input = &input[(stream.total_in() - read) as usize..];
        out.extend_from_slice(&buffer[..(stream.total_out() - written) as usize]);
        if status == Status::StreamEnd || flush == DeflateFlush::NoFlush && input.is_empty() {
            return;
        }
    }
}

impl fmt::Debug for PiecewiseEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PiecewiseEncoder").field("header", &self.header).finish_non_exhaustive()
    }
}
