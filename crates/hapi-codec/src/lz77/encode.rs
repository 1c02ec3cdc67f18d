//! Choosing among the matches, and writing the stream.

use std::fmt;

use super::matches::{BLOCK_LEN, Finder, Match};
use super::{MIN_MATCH, RING_LEN};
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
}

impl Encoder {
    /// Appends the stream for `data` to `out`.
    pub fn encode(&mut self, data: &[u8], effort: Effort, out: &mut Vec<u8>) {
        let finder = self.finder.get_or_insert_with(Finder::new);
        let start = out.len();
        // All literals is the worst case; the rest is the terminator and a last wide store.
        out.resize(start + data.len() + data.len() / 8 + 5, 0);
        let mut stream = Stream { bytes: &mut out[start..], len: 1, tag_at: 0, tag: 0, flags: 0 };

        let depth = match effort {
            Effort::Default | Effort::Level(..=6) => None,
            Effort::Level(7) => Some(0),
            Effort::Level(8) => Some(2),
            Effort::Level(9..) | Effort::Best => Some(12),
        };
        let mut done = 0;
        while done < data.len() {
            // A block starts with what the ring still holds of the one before.
            let offset = done.saturating_sub(RING_LEN);
            let block = &data[offset..data.len().min(offset + BLOCK_LEN)];
            finder.search(block, offset, depth.unwrap_or(0));
            match depth {
                None => defer_to_longer(&mut finder.matches),
                Some(_) => keep_shortest_path(&mut finder.matches, &mut self.bits_to_end),
            }
            stream.write(finder, done - offset);
            done = offset + block.len();
        }
        let len = stream.finish();
        out.truncate(start + len);
    }
}

/// Drops each match that a literal and a longer match would beat.
fn defer_to_longer(matches: &mut [Match]) {
    for at in 1..matches.len() {
        let (here, next) = (matches[at - 1], matches[at]);
        matches[at - 1] = if next.len() > here.len() { here.with_len(0) } else { here };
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

/// The stream being written. A tag's byte is reserved before its tokens, and filled in after.
struct Stream<'a> {
    bytes: &'a mut [u8],
    len: usize,
    tag_at: usize,
    tag: u8,
    flags: u32,
}

impl Stream<'_> {
    /// Writes the block from `first` on, taking each match that it comes to.
    #[inline(always)]
    fn write(&mut self, finder: &Finder, first: usize) {
        let mut at = first;
        while let Some(&found) = finder.matches.get(at) {
            let (token, len) = finder.token(at, found);
            self.push(token, len >= MIN_MATCH);
            at += len;
            if self.flags == 8 {
                self.bytes[self.tag_at] = self.tag;
                (self.tag_at, self.tag, self.flags) = (self.len, 0, 0);
                self.len += 1;
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, token: u16, is_match: bool) {
        store(self.bytes, self.len, token.to_le_bytes());
        self.len += 1 + usize::from(is_match);
        self.tag |= u8::from(is_match) << self.flags;
        self.flags += 1;
    }

    /// Writes the terminator, and returns the stream's length.
    fn finish(mut self) -> usize {
        self.push(0, true);
        self.bytes[self.tag_at] = self.tag;
        self.len
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}
