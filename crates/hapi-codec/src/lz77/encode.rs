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
    /// For each position, the best way on and the bits from there to the end.
    path: Vec<(Match, u32)>,
}

impl Encoder {
    /// Appends the stream for `data` to `out`.
    pub fn encode(&mut self, data: &[u8], effort: Effort, out: &mut Vec<u8>) {
        let finder = self.finder.get_or_insert_with(Finder::new);
        let start = out.len();
        // All literals is the worst case; the rest is the terminator and a last wide store.
        out.resize(start + data.len() + data.len() / 8 + 5, 0);
        let mut stream = Stream { bytes: &mut out[start..], len: 1, tag_at: 0, tag: 0, flags: 0 };

        let mut done = 0;
        while done < data.len() {
            // A block starts with what the ring still holds of the one before.
            let offset = done.saturating_sub(RING_LEN);
            let block = &data[offset..data.len().min(offset + BLOCK_LEN)];
            finder.index(block, offset);
            let first = done - offset;
            match effort {
                Effort::Default | Effort::Level(..=6) => {
                    stream.follow(finder, first, |at| finder.longest(at, 0))
                }
                Effort::Level(7..) | Effort::Best => {
                    let depth = match effort {
                        Effort::Level(7) => 0,
                        Effort::Level(8) => 2,
                        _ => 12,
                    };
                    find_shortest_path(finder, first, depth, &mut self.path);
                    stream.follow(finder, first, |at| self.path[usize::from(at)].0);
                }
            }
            done = offset + block.len();
        }
        let len = stream.finish();
        out.truncate(start + len);
    }
}

/// Works back from the end of the block. All matches cost the same, so the longest at each
/// position and its prefixes are all the choices there are.
fn find_shortest_path(finder: &Finder, first: usize, depth: usize, path: &mut Vec<(Match, u32)>) {
    path.clear();
    path.resize(finder.len() + 1, Default::default());
    for at in (first..finder.len()).rev() {
        let longest = finder.longest(at as u16, depth);
        let as_literal = (Match::default(), LITERAL_BITS + path[at + 1].1);
        let as_match =
            |len: u8| (Match { len, ..longest }, MATCH_BITS + path[at + usize::from(len)].1);
        let choices = (MIN_MATCH as u8..longest.len + 1).map(as_match);
        path[at] =
            choices.fold(as_literal, |best, choice| if choice.1 <= best.1 { choice } else { best });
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
    /// Writes the block from `first` on, taking at each position what `choose` gives.
    #[inline(always)]
    fn follow(&mut self, finder: &Finder, first: usize, choose: impl Fn(u16) -> Match) {
        let mut at = first;
        while at < finder.len() {
            let found = choose(at as u16);
            let (token, is_match) = finder.token(at as u16, found);
            self.push(token, is_match);
            at += usize::from(found.len).max(1);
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
