//! Finding earlier copies of the bytes at each position.
//!
//! A position is linked to the last one that starts alike, once for each of a few prefix lengths.
//! Trying one link of each kind finds nearly what a deep search would. Doing that for every
//! position is faster than for the chosen ones only, because no step waits for the one before.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, ring_position};
use crate::buffer::load;

/// The most bytes indexed at once, so that a position fits a `u16`.
pub(super) const BLOCK_LEN: usize = 1 << 16;

const PREFIX_LENS: [usize; 4] = [2, 3, 5, 8];
const ALL_KINDS: usize = PREFIX_LENS.len();
const SHORT_KINDS: usize = 2;
/// After this many positions, the search decides anew whether the long prefixes pay.
const STRETCH_LEN: usize = 256;
const FEW_PER_STRETCH: u32 = 1;
const HASH_BITS: u32 = 14;
/// Lets a comparison of fixed width run past the end of the block.
const PADDING: usize = 32;

type Links = [u16; PREFIX_LENS.len()];
type Block = [u8; BLOCK_LEN + PADDING];

/// A copy of earlier bytes. One shorter than [`MIN_MATCH`] stands for a literal.
///
/// The length is above the source, so that the greatest is the longest, and then the nearest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match(u32);

impl Match {
    fn new(source: u16, len: usize) -> Match {
        Match((len as u32) << 16 | u32::from(source))
    }

    fn source(self) -> u16 {
        self.0 as u16
    }

    pub(super) fn len(self) -> usize {
        (self.0 >> 16) as usize
    }

    pub(super) fn with_len(self, len: usize) -> Match {
        Match::new(self.source(), len)
    }
}

/// One block of the input, with the best match found at each position.
pub(super) struct Finder {
    data: Box<Block>,
    /// Where the block starts in the whole input.
    offset: usize,
    latest: Box<[[u16; 1 << HASH_BITS]; PREFIX_LENS.len()]>,
    links: Box<[Links; BLOCK_LEN]>,
    pub(super) matches: Vec<Match>,
}

impl Finder {
    pub(super) fn new() -> Finder {
        Finder {
            data: filled(0),
            offset: 0,
            latest: filled([0; _]),
            links: filled([0; _]),
            matches: Vec::new(),
        }
    }

    /// Finds the matches of `block`, which starts at `offset` in the whole input, following up to
    /// `depth` more links of each kind than the first.
    pub(super) fn search(&mut self, block: &[u8], offset: usize, depth: usize) {
        self.data[..block.len()].copy_from_slice(block);
        self.data[block.len()..][..PADDING].fill(0);
        self.offset = offset;
        self.latest.as_flattened_mut().fill(0);
        self.matches.resize(block.len(), Match::default());
        dispatch!(Level::new(), simd => {
            if depth == 0 {
                self.link_as_needed(simd);
            } else {
                self.link::<ALL_KINDS, true>(simd, 0..block.len());
                self.deepen(simd, depth);
            }
        });
        for (room, found) in (1..MAX_MATCH).zip(self.matches.iter_mut().rev()) {
            *found = found.with_len(found.len().min(room));
        }
    }

    /// Does without the long prefixes while they find little, as in sounds.
    #[inline(always)]
    fn link_as_needed(&mut self, simd: impl Simd) {
        let mut has_long_matches = true;
        for start in (0..self.matches.len()).step_by(STRETCH_LEN) {
            let stretch = start..self.matches.len().min(start + STRETCH_LEN);
            if has_long_matches {
                self.link::<ALL_KINDS, false>(simd, stretch.clone());
            } else {
                self.link::<SHORT_KINDS, false>(simd, stretch.clone());
            }
            let is_long = |found: &Match| u32::from(found.len() >= PREFIX_LENS[SHORT_KINDS]);
            has_long_matches =
                self.matches[stretch].iter().map(is_long).sum::<u32>() > FEW_PER_STRETCH;
        }
    }

    /// Links each position, and tries its links. Only a deeper search needs them kept.
    #[inline(always)]
    fn link<const KINDS: usize, const KEEPS_LINKS: bool>(
        &mut self,
        simd: impl Simd,
        positions: Range<usize>,
    ) {
        let (data, latest) = (&*self.data, &mut *self.latest);
        let slots =
            self.links[positions.clone()].iter_mut().zip(&mut self.matches[positions.clone()]);
        for (at, (kept, best)) in positions.zip(slots) {
            let at = at as u16;
            let word = u64::from_le_bytes(load(data, at.into()));
            let mut found = Match::default();
            for (kind, prefix_len) in PREFIX_LENS.into_iter().enumerate().take(KINDS) {
                const FIBONACCI: u64 = 0x9E37_79B9_7F4A_7C15;
                let hash =
                    word.wrapping_mul(FIBONACCI << (64 - 8 * prefix_len)) >> (64 - HASH_BITS);
                let source = std::mem::replace(&mut latest[kind][hash as usize], at);
                if KEEPS_LINKS {
                    kept[kind] = source;
                }
                // A source that agrees for more than a word is the longest prefix's to find.
                found = found.max(if prefix_len == size_of_val(&word) {
                    full_match(simd, data, at, source)
                } else {
                    let differences = word ^ u64::from_le_bytes(load(data, source.into()));
                    if_in_reach(at, source, differences.trailing_zeros() / 8)
                });
            }
            *best = found;
        }
    }

    #[inline(always)]
    fn deepen(&mut self, simd: impl Simd, depth: usize) {
        for (at, best) in (0..=u16::MAX).zip(&mut self.matches) {
            for kind in 1..PREFIX_LENS.len() {
                let mut source = at;
                for _ in 0..=depth {
                    let earlier = self.links[usize::from(source)][kind];
                    if earlier >= source || !is_in_reach(at, earlier) || best.len() == MAX_MATCH {
                        break;
                    }
                    source = earlier;
                    *best = full_match(simd, &self.data, at, source).max(*best);
                }
            }
        }
    }

    /// The two bytes that stand for `found` in the stream or, if it cannot be written, the literal
    /// at `at`; and how many bytes of the block that covers.
    #[inline(always)]
    pub(super) fn token(&self, at: usize, found: Match) -> (u16, usize) {
        let literal = (self.data[at % BLOCK_LEN].into(), 1);
        let position = ring_position(self.offset + usize::from(found.source()));
        if position == 0 {
            // That position is the terminator's.
            std::hint::cold_path();
            return literal;
        }
        let word = position << 4 | found.len().wrapping_sub(MIN_MATCH);
        select_unpredictable(found.len() >= MIN_MATCH, (word as u16, found.len()), literal)
    }
}

#[inline(always)]
fn full_match(simd: impl Simd, data: &Block, at: u16, source: u16) -> Match {
    let wanted = u8x32::simd_from(simd, load::<PADDING>(data, at.into()));
    let found = u8x32::simd_from(simd, load::<PADDING>(data, source.into()));
    let agreements = wanted.simd_eq(found).to_bitmask() % (1 << MAX_MATCH);
    if_in_reach(at, source, agreements.trailing_ones())
}

#[inline(always)]
fn if_in_reach(at: u16, source: u16, len: u32) -> Match {
    select_unpredictable(
        is_in_reach(at, source),
        Match::new(source, len as usize),
        Match::default(),
    )
}

#[inline(always)]
fn is_in_reach(at: u16, source: u16) -> bool {
    (1..RING_LEN as u16).contains(&at.wrapping_sub(source))
}

/// An array on the heap that never passes through the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
