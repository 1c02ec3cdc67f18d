//! Decoding a chunk of any size a piece at a time.

use std::fmt;
use std::ops::Range;

use crate::{ChunkHeader, Codec, Error, Keystream, ZlibQuirk, lz77, scramble, zlib};

/// How much of the payload is taken at a time. Each piece starts a period of the scrambling.
const PIECE_LEN: u64 = 1 << 16;

/// Decodes one chunk that is under no cipher, in memory that does not grow with its size.
///
/// The caller [feeds](Self::feed) what is [wanted](Self::wanted) and then
/// [decodes](Self::decode), until it [is done](Self::is_done). The chunk's checksum is not tested
/// here: [`sum_payload`](crate::sum_payload) lets the caller do that before any byte is used.
pub struct ChunkStream {
    header: ChunkHeader,
    /// The offset in the chunk of the next piece.
    fed: u64,
    /// The unscrambled payload that has been fed, of which the first `used` bytes are decoded.
    input: Vec<u8>,
    used: usize,
    decoded_len: u64,
    state: State,
}

enum State {
    Lz77(Box<lz77::Pieces>),
    Zlib(zlib::Pieces),
    Done(Option<ZlibQuirk>),
}

impl ChunkHeader {
    /// The parts of the chunk, from its start, that hold the payload.
    pub fn payload_pieces(self) -> impl Iterator<Item = Range<u64>> {
        let starts = (ChunkHeader::LEN as u64..self.chunk_len()).step_by(PIECE_LEN as usize);
        starts.map(move |start| self.piece_at(start))
    }

    fn piece_at(self, start: u64) -> Range<u64> {
        start..self.chunk_len().min(start + PIECE_LEN)
    }
}

impl ChunkStream {
    /// Starts on the chunk that has this header.
    pub fn new(header: ChunkHeader) -> ChunkStream {
        let state = match header.codec {
            Codec::Lz77 => State::Lz77(Box::default()),
            Codec::Zlib => State::Zlib(zlib::Pieces::new()),
        };
        let fed = ChunkHeader::LEN as u64;
        ChunkStream { header, fed, input: Vec::new(), used: 0, decoded_len: 0, state }
    }

    /// The part of the chunk, from its start, to [`feed`](Self::feed) before decoding further.
    pub fn wanted(&self) -> Option<Range<u64>> {
        let is_low = self.input.len() - self.used < PIECE_LEN as usize / 2;
        Some(self.header.piece_at(self.fed)).filter(|piece| is_low && !piece.is_empty())
    }

    /// Takes the stored bytes that were [`wanted`](Self::wanted).
    pub fn feed(&mut self, stored: &[u8]) {
        self.input.drain(..std::mem::take(&mut self.used));
        let start = self.input.len();
        self.input.resize(start + stored.len(), 0);
        scramble::unscramble(
            stored,
            Keystream::NONE,
            self.header.scrambled,
            &mut self.input[start..],
        );
        self.fed += stored.len() as u64;
    }

    /// Decodes some more, and returns where in `out` it is. That may be nothing.
    ///
    /// `out` may hold anything. It is lengthened to 1 MiB at most, and never shortened.
    pub fn decode(&mut self, out: &mut Vec<u8>) -> Result<Range<usize>, Error> {
        let (input, is_last) = (&self.input[self.used..], self.fed >= self.header.chunk_len());
        let (expected, found) = (self.header.decoded_len as usize, self.decoded_len as usize);
        let step = match &mut self.state {
            State::Lz77(pieces) => pieces.decode(input, is_last, found..expected, out)?,
            State::Zlib(pieces) => pieces.inflate(input, is_last, expected - found, out)?,
            State::Done(_) => return Ok(0..0),
        };
        let found = found + step.range.len();
        if step.is_end && found < expected {
            return Err(Error::TooShort { expected, found });
        }
        if step.is_end {
            self.state = State::Done(step.quirk);
        }
        (self.used, self.decoded_len) = (self.used + step.used, found as u64);
        Ok(step.range)
    }

    /// How many bytes it has decoded so far.
    pub fn decoded_len(&self) -> u64 {
        self.decoded_len
    }

    /// Whether the whole chunk is decoded, and its stream has ended.
    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done(_))
    }

    /// The flaw in the zlib stream, which is known once it is done.
    pub fn quirk(&self) -> Option<ZlibQuirk> {
        if let State::Done(quirk) = self.state { quirk } else { None }
    }
}

impl fmt::Debug for ChunkStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkStream").field("header", &self.header).finish_non_exhaustive()
    }
}
