//! zlib as the game uses it: the output counts, the status does not.

use std::fmt;

use zlib_rs::{DeflateConfig, Inflate, InflateFlush, ReturnCode, Status};

use crate::buffer::grow;
use crate::{Decoded, Effort, Error};

/// The most output that is allocated before the stream has proved any.
const FIRST_ALLOCATION: usize = 1 << 20;
/// Room past the declared length. It reveals an overlong stream, and lets the inflater's fast
/// loop, which needs room for a whole match, run to the end.
const SLACK: usize = 320;
const WINDOW_BITS: u8 = 15;
const DEFAULT_LEVEL: u8 = 4;
/// One below zlib's default. That halves the Huffman blocks, which suits game data so well that
/// level 4 gets as small as level 6 otherwise does.
const MEMORY_LEVEL: i32 = 7;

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

#[derive(Default)]
pub(crate) struct Inflater(Option<Inflate>);

impl Inflater {
    /// Inflates up to `declared` bytes to the start of `out`. A broken stream just ends early.
    pub(crate) fn inflate(
        &mut self,
        payload: &[u8],
        declared: usize,
        out: &mut Vec<u8>,
    ) -> Result<Decoded, Error> {
        let stream = self.0.get_or_insert_with(|| Inflate::new(true, WINDOW_BITS));
        stream.reset(true);
        let mut room = declared.min(FIRST_ALLOCATION);
        let (status, len) = loop {
            let buffer = grow(out, room.saturating_add(SLACK))?;
            let (read, written) = (stream.total_in() as usize, stream.total_out() as usize);
            let status =
                stream.decompress(&payload[read..], &mut buffer[written..], InflateFlush::Finish);
            let len = stream.total_out() as usize;
            if len < buffer.len() || len > declared || status.is_err() {
                break (status, len);
            }
            room = declared.min(room.saturating_mul(2));
        };
        let quirk = match status {
            _ if len > declared => Some(ZlibQuirk::LongerThanDeclared),
            Ok(Status::StreamEnd) if stream.total_in() == payload.len() as u64 => None,
            Ok(Status::StreamEnd) => Some(ZlibQuirk::TrailingBytes),
            Ok(Status::Ok | Status::BufError) => Some(ZlibQuirk::MissingAdler),
            Err(_) => Some(ZlibQuirk::WrongAdler),
        };
        Ok(Decoded { range: 0..len.min(declared), quirk })
    }
}

/// Appends `data` to `out` as a zlib stream.
pub(crate) fn deflate(data: &[u8], effort: Effort, out: &mut Vec<u8>) {
    let level = match effort {
        Effort::Default => DEFAULT_LEVEL,
        Effort::Level(level) => level.clamp(1, 9),
        Effort::Best => {
            return zopfli::compress(zopfli::Options::default(), zopfli::Format::Zlib, data, out)
                .expect("memory can always be read and written");
        }
    };
    // A fresh state each time: a reused one keeps bytes in its window that can sway a match.
    let config = DeflateConfig { mem_level: MEMORY_LEVEL, ..DeflateConfig::new(level.into()) };
    let start = out.len();
    out.resize(start + zlib_rs::compress_bound(data.len()), 0);
    let (stream, code) = zlib_rs::compress_slice(&mut out[start..], data, config);
    assert_eq!(code, ReturnCode::Ok, "the bound holds any stream");
    let end = start + stream.len();
    out.truncate(end);
}
