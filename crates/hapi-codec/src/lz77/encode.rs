//! Choosing among the matches, and writing the stream.

use std::fmt;
use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use super::matches::{BLOCK_LEN, Finder, Match};
use super::{MIN_MATCH, RING_LEN, TOKENS_PER_TAG, ring_position};
use crate::Effort;
use crate::buffer::store;

/// What each costs in the stream, its flag included.
const LITERAL_BITS: u32 = 9;
const MATCH_BITS: u32 = 17;

/// Compresses to LZ77. Reusing one saves its allocations, and never changes the output.
///
/// Its streams suit the game and every other tool: they always end with the terminator, and never
/// refer to the ring's initial zeros.
#[derive(Default)]
pub struct Encoder {
    finder: Option<Finder>,
    bits_to_end: Vec<u32>,
    tokens: Vec<Token>,
}

impl Encoder {
    /// Appends the stream for `data` to `out`.
    pub fn encode(&mut self, data: &[u8], effort: Effort, out: &mut Vec<u8>) {
        let mut tag = OpenTag::start(out);
        self.extend(data, 0, effort, &mut tag, out);
        tag.terminate(out);
    }

    /// Continues the stream in `out` with what follows the first `done` bytes of `data`.
    pub(super) fn extend(
        &mut self,
        data: &[u8],
        mut done: usize,
        effort: Effort,
        tag: &mut OpenTag,
        out: &mut Vec<u8>,
    ) {
        let finder = self.finder.get_or_insert_with(Finder::new);
        let mut stream = Stream::with_room(data.len() - done, *tag, out);
        let depth = match effort {
            Effort::Default | Effort::Level(..=6) => None,
            Effort::Level(7) => Some(0),
            Effort::Level(8) => Some(2),
            Effort::Level(9..) | Effort::Best => Some(12),
        };
        while done < data.len() {
            // A block starts with what the ring still holds of the one before.
            let offset = done.saturating_sub(RING_LEN);
            let block = &data[offset..data.len().min(offset + BLOCK_LEN)];
            let matches = &mut finder.search(block, depth.unwrap_or(0))[done - offset..];
            dispatch!(Level::new(), _ => {
                match depth {
                    None => defer_to_longer(matches),
                    Some(_) => keep_shortest_path(matches, &mut self.bits_to_end),
                }
                let phase = ring_position(offset) as u32;
                let token = |(&found, &byte)| Token::new(found, byte, phase);
                self.tokens.clear();
                self.tokens.extend(matches.iter().zip(&data[done..]).map(token));
            });
            stream.write(&self.tokens);
            done = offset + block.len();
        }
        let Stream { len, tag: last, .. } = stream;
        *tag = last;
        out.truncate(len);
    }
}

/// Drops each match that a literal and a longer match would beat.
#[inline(always)]
fn defer_to_longer(matches: &mut [Match]) {
    for at in 1..matches.len() {
        let (here, next) = (matches[at - 1], matches[at]);
        // A condition would compile to a masked store, which is slow on some processors.
        matches[at - 1] = here.with_len(here.len() * usize::from(next.len() <= here.len()));
    }
}

/// Cuts each match to the length that gives the shortest stream, working back from the end. All
/// matches cost the same, so the longest at each position and its prefixes are all the choices.
fn keep_shortest_path(matches: &mut [Match], bits_to_end: &mut Vec<u32>) {
    bits_to_end.clear();
    bits_to_end.resize(matches.len() + 1, 0);
    for (at, found) in matches.iter_mut().enumerate().rev() {
        let as_literal = (LITERAL_BITS + bits_to_end[at + 1], 0);
        let as_matches =
            (MIN_MATCH..found.len() + 1).map(|len| (MATCH_BITS + bits_to_end[at + len], len));
        let (bits, len) = as_matches
            .fold(as_literal, |best, choice| if choice.0 <= best.0 { choice } else { best });
        (bits_to_end[at], *found) = (bits, found.with_len(len));
    }
}

/// What a position is written as, if the stream comes to it: how many bytes that covers, 1 for a
/// match or 0 for a literal, and the bytes to write.
struct Token([u8; 4]);

impl Token {
    /// For the match `found`, or else `byte`, in a block that starts at the ring position `phase`.
    #[inline(always)]
    fn new(found: Match, byte: u8, phase: u32) -> Token {
        let (position, len) =
            ((phase + u32::from(found.source())) % RING_LEN as u32, found.len() as u32);
        let word = position << 4 | len.wrapping_sub(MIN_MATCH as u32);
        // Position 0 is the terminator's.
        let is_match = (len >= MIN_MATCH as u32) & (position != 0);
        let (as_match, as_literal) = (word << 16 | 1 << 8 | len, u32::from(byte) << 16 | 1);
        Token(select_unpredictable(is_match, as_match, as_literal).to_le_bytes())
    }
}

/// A tag's flags come in from the top, and push this bit down. It is lowest once there are eight.
const NO_FLAGS: u32 = 1 << 8;

/// A stream's last tag. Its byte is reserved before its tokens, and filled in after them.
#[derive(Clone, Copy)]
pub(super) struct OpenTag {
    pub(super) at: usize,
    flags: u32,
}

impl OpenTag {
    /// Starts a stream at the end of `out`.
    pub(super) fn start(out: &mut Vec<u8>) -> OpenTag {
        out.push(0);
        OpenTag { at: out.len() - 1, flags: NO_FLAGS }
    }

    /// Ends the stream in `out`.
    pub(super) fn terminate(mut self, out: &mut Vec<u8>) {
        out.extend([0, 0]);
        self.push(1);
        self.close(out);
    }

    #[inline(always)]
    fn push(&mut self, flag: u8) {
        self.flags = self.flags >> 1 | u32::from(flag) << 8;
    }

    #[inline(always)]
    fn close(self, stream: &mut [u8]) {
        stream[self.at] = (self.flags >> (self.flags.trailing_zeros() + 1)) as u8;
    }
}

/// The stream being written, in a buffer that is long enough already.
struct Stream<'a> {
    bytes: &'a mut [u8],
    len: usize,
    tag: OpenTag,
}

impl Stream<'_> {
    /// Continues the stream in `out`, with room for the tokens of `data_len` bytes.
    fn with_room(data_len: usize, tag: OpenTag, out: &mut Vec<u8>) -> Stream<'_> {
        let len = out.len();
        // All literals is the worst case; the rest is one more tag, and a last wide store.
        out.resize(len + data_len + data_len / TOKENS_PER_TAG + 2, 0);
        Stream { bytes: out, len, tag }
    }

    /// Writes each of the tokens that it comes to.
    #[inline(always)]
    fn write(&mut self, tokens: &[Token]) {
        let mut at = 0;
        while let Some(Token([covered, flag, low, high])) = tokens.get(at) {
            store(self.bytes, self.len, [*low, *high]);
            self.len += 1 + usize::from(*flag);
            self.tag.push(*flag);
            at += usize::from(*covered);
            if self.tag.flags & 1 == 1 {
                self.tag.close(self.bytes);
                self.tag = OpenTag { at: self.len, flags: NO_FLAGS };
                self.len += 1;
            }
        }
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}
