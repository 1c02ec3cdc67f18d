//! Finding earlier copies of the bytes at a position.
//!
//! Every position is linked to the last one that starts alike, once for each of a few prefix
//! lengths. Following one link of each kind finds nearly what a deep search would, and takes no
//! branch that depends on the data.

use std::hint::select_unpredictable;

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, ring_position};
use crate::buffer::load;

/// The most bytes indexed at once, so that a position fits a `u16`.
pub(super) const BLOCK_LEN: usize = 1 << 16;

const PREFIX_LENS: [usize; 4] = [2, 3, 4, 8];
const HASH_BITS: u32 = 13;
/// Lets a comparison of fixed width run past the end of the block.
const PADDING: usize = 32;

/// A copy of earlier bytes. One shorter than [`MIN_MATCH`] stands for a literal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Match {
    pub(super) source: u16,
    pub(super) len: u8,
}

/// One block of the input, with its links.
pub(super) struct Finder {
    data: Box<[u8; BLOCK_LEN + PADDING]>,
    len: usize,
    /// Where the block starts in the whole input.
    offset: usize,
    links: Box<[[u16; PREFIX_LENS.len()]; BLOCK_LEN]>,
    latest: Box<[[u16; 1 << HASH_BITS]; PREFIX_LENS.len()]>,
}

impl Finder {
    pub(super) fn new() -> Finder {
        Finder { data: zeroed(0), len: 0, offset: 0, links: zeroed([0; _]), latest: zeroed([0; _]) }
    }

    /// Takes in `block`, which starts at `offset` in the whole input.
    pub(super) fn index(&mut self, block: &[u8], offset: usize) {
        self.data[..block.len()].copy_from_slice(block);
        self.data[block.len()..][..PADDING].fill(0);
        (self.len, self.offset) = (block.len(), offset);
        self.latest.as_flattened_mut().fill(0);
        let (data, latest) = (&*self.data, &mut *self.latest);
        for (at, links) in self.links[..block.len()].iter_mut().enumerate() {
            let word = u64::from_le_bytes(load(data, at));
            for (kind, prefix_len) in PREFIX_LENS.into_iter().enumerate() {
                const FIBONACCI: u64 = 0x9E37_79B9_7F4A_7C15;
                let hash =
                    word.wrapping_mul(FIBONACCI << (64 - 8 * prefix_len)) >> (64 - HASH_BITS);
                links[kind] = std::mem::replace(&mut latest[kind][hash as usize], at as u16);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The longest match at `at`, following up to `depth` more links of each kind than the first.
    #[inline(always)]
    pub(super) fn longest(&self, at: u16, depth: usize) -> Match {
        let links = self.links[usize::from(at)];
        let mut best = 0;
        for source in links {
            best = self.rate(at, source).max(best);
        }
        for (kind, mut source) in links.into_iter().enumerate().skip(1) {
            for _ in 0..depth {
                let earlier = self.links[usize::from(source)][kind];
                if earlier >= source || !is_in_reach(at, earlier) || best >> 16 == 16 {
                    break;
                }
                source = earlier;
                best = self.rate(at, source).max(best);
            }
        }

        let (at, source, mut len) =
            (usize::from(at), usize::from(best as u16), (best >> 16) as usize);
        if len == MAX_MATCH - 1 {
            len += usize::from(self.data[at + len] == self.data[source + len]);
        }
        if ring_position(self.offset + source) == 0 {
            // That position is the terminator's.
            std::hint::cold_path();
            len = 0;
        }
        Match { source: source as u16, len: len.min(self.len - at) as u8 }
    }

    /// How many of 16 bytes agree, above `source`: the greatest is the longest, then the nearest.
    #[inline(always)]
    fn rate(&self, at: u16, source: u16) -> u32 {
        let bytes_at = |at: u16| u128::from_le_bytes(load(&*self.data, at.into()));
        let common = (bytes_at(at) ^ bytes_at(source)).trailing_zeros() / 8;
        select_unpredictable(is_in_reach(at, source), common << 16 | u32::from(source), 0)
    }

    /// The two bytes that stand for `found` in the stream or, if it is too short, the literal at
    /// `at`; and whether it is a match.
    #[inline(always)]
    pub(super) fn token(&self, at: u16, found: Match) -> (u16, bool) {
        let len = usize::from(found.len);
        let token = ring_position(self.offset + usize::from(found.source)) << 4
            | len.wrapping_sub(MIN_MATCH);
        let is_match = len >= MIN_MATCH;
        (select_unpredictable(is_match, token as u16, self.data[usize::from(at)].into()), is_match)
    }
}

#[inline(always)]
fn is_in_reach(at: u16, source: u16) -> bool {
    (1..RING_LEN as u16).contains(&at.wrapping_sub(source))
}

/// An array on the heap that never passes through the stack.
fn zeroed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    vec![zero; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
