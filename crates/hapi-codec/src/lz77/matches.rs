//! Finding earlier copies of the bytes at each position.
//!
//! A position is linked to the last one that starts alike, once for each of a few prefix lengths.
//! Trying one link of each kind finds nearly what a deep search would. Doing that for every
//! position is faster than for the chosen ones only, because no step waits for the one before, and
//! all but the links themselves can be worked out in vectors.

use std::mem::replace;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};

use super::{MAX_MATCH, RING_LEN};
use crate::buffer::load;

/// The most bytes indexed at once, so that a position fits a `u16`.
pub(super) const BLOCK_LEN: usize = 1 << 16;

const PREFIX_LENS: [usize; 4] = [2, 3, 5, 8];
const ALL_KINDS: usize = PREFIX_LENS.len();
/// How many positions are searched together.
const STRETCH_LEN: usize = 128;
const HASH_BITS: u32 = 14;
/// What each byte of a prefix is multiplied by for its hash. Any unrelated odd numbers would do.
const HASH_FACTORS: [u16; 8] = [0x9E37, 0x6A09, 0xBB67, 0x3C6F, 0xA54F, 0x510F, 0x9B05, 0x1F83];
/// Lets a comparison of fixed width run past the end of the block.
const PADDING: usize = 32;
/// How far apart the stamps of two blocks start, which puts each out of the other's reach.
const STAMP_STEP: u32 = 2 * BLOCK_LEN as u32;
/// A rank has a bit for each byte that agrees, and below them, in this many bits, how far back the
/// source is. So the greatest rank is the longest match.
const GAP_BITS: u32 = u32::BITS - MAX_MATCH as u32;

type Block = [u8; BLOCK_LEN + PADDING];
/// One value for each position of a stretch.
type Stretch<T> = [T; STRETCH_LEN];
/// A position in its low 16 bits, and above them a number that tells its block from earlier ones.
/// That spares clearing the tables, and some processors store 32 bits twice as fast as 16.
type Stamp = u32;

/// A copy of earlier bytes. One shorter than the shortest match stands for a literal.
///
/// The length is above the source, so that the greatest is the longest, and then the nearest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match(u32);

impl Match {
    fn new(source: u16, len: u32) -> Match {
        Match(len << 16 | u32::from(source))
    }

    pub(super) fn source(self) -> u16 {
        self.0 as u16
    }

    pub(super) fn len(self) -> usize {
        (self.0 >> 16) as usize
    }

    pub(super) fn with_len(self, len: usize) -> Match {
        Match::new(self.source(), len as u32)
    }
}

/// Searches one block after another, in the same memory.
pub(super) struct Finder {
    data: Box<Block>,
    /// The stamp of the block's first position.
    first_stamp: Stamp,
    /// For each kind and hash, the last position that had it.
    latest: Box<[[Stamp; 1 << HASH_BITS]; ALL_KINDS]>,
    /// For each kind and position, the one that it is linked to. Only a deep search keeps them.
    links: [Vec<u16>; ALL_KINDS],
    matches: Vec<Match>,
}

impl Finder {
    pub(super) fn new() -> Finder {
        let (links, matches) = Default::default();
        Finder { data: filled(0), first_stamp: 0, latest: filled([0; _]), links, matches }
    }

    /// The best match at each position of `block`, following up to `depth` more links of each kind
    /// than the first.
    pub(super) fn search(&mut self, block: &[u8], depth: usize) -> &mut [Match] {
        self.data[..block.len()].copy_from_slice(block);
        self.data[block.len()..][..PADDING].fill(0);
        self.first_stamp = self.first_stamp.checked_add(STAMP_STEP).unwrap_or_else(|| {
            self.latest.as_flattened_mut().fill(0);
            STAMP_STEP
        });
        self.links.iter_mut().for_each(Vec::clear);
        self.matches.clear();
        dispatch!(Level::new(), simd => {
            let mut kinds = ALL_KINDS;
            for start in (0..block.len()).step_by(STRETCH_LEN) {
                let found = self.search_stretch(simd, start, kinds, depth > 0);
                self.matches.extend_from_slice(&found);
                // A prefix is left out while no match is as long, as happens in sounds and pictures.
                if depth == 0 {
                    let longest = found.into_iter().fold(Match::default(), Match::max).len();
                    kinds = 1 + PREFIX_LENS[1..].iter().filter(|&&len| len <= longest).count();
                }
            }
            self.matches.truncate(block.len());
            if depth > 0 {
                self.deepen(simd, depth);
            }
        });
        for (room, found) in (1..MAX_MATCH).zip(self.matches.iter_mut().rev()) {
            *found = found.with_len(found.len().min(room));
        }
        &mut self.matches
    }

    /// Links each position of the stretch at `start`, and tries its links.
    #[inline(always)]
    fn search_stretch(
        &mut self,
        simd: impl Simd,
        start: usize,
        kinds: usize,
        keeps_links: bool,
    ) -> Stretch<Match> {
        // This changes nothing, but lets the compiler drop the bounds checks.
        let start = start % BLOCK_LEN / STRETCH_LEN * STRETCH_LEN;
        let (data, first_stamp) = (&*self.data, self.first_stamp);
        let stamp = |index: usize| first_stamp + (start + index) as u32;
        let (mut hashes, mut hashed, mut best) = ([0_u16; STRETCH_LEN], 0, [0; STRETCH_LEN]);
        for (kind, prefix_len) in PREFIX_LENS.into_iter().enumerate().take(kinds) {
            for byte in replace(&mut hashed, prefix_len)..prefix_len {
                for (hash, &value) in hashes.iter_mut().zip(&data[start + byte..][..STRETCH_LEN]) {
                    *hash = hash.wrapping_add(HASH_FACTORS[byte].wrapping_mul(value.into()));
                }
            }
            let (latest, mut links, mut agreed) =
                (&mut self.latest[kind], [0; STRETCH_LEN], [0; STRETCH_LEN]);
            for index in 0..STRETCH_LEN {
                let slot = &mut latest[usize::from(hashes[index] >> (u16::BITS - HASH_BITS))];
                links[index] = replace(slot, stamp(index));
                agreed[index] = agreements(simd, data, start + index, links[index] as u16);
            }
            if keeps_links {
                let positions = links.iter().map(|link| link.saturating_sub(first_stamp) as u16);
                self.links[kind].extend(positions);
            }
            keep_longer(simd, stamp(0), &links, &agreed, &mut best);
        }
        let mut found = [Match::default(); STRETCH_LEN];
        for (index, (found, rank)) in found.iter_mut().zip(best).enumerate() {
            let source = stamp(index) - 1 - rank % (1 << GAP_BITS);
            *found = Match::new(source as u16, (rank >> GAP_BITS).count_ones());
        }
        found
    }

    #[inline(always)]
    fn deepen(&mut self, simd: impl Simd, depth: usize) {
        for (at, best) in (0..=u16::MAX).zip(&mut self.matches) {
            for links in &self.links[1..] {
                let mut source = at;
                for _ in 0..=depth {
                    let earlier = links[usize::from(source)];
                    let is_in_reach = earlier < source && usize::from(at - earlier) < RING_LEN;
                    if !is_in_reach || best.len() == MAX_MATCH {
                        break;
                    }
                    source = earlier;
                    let agreed = agreements(simd, &self.data, at.into(), source) % (1 << MAX_MATCH);
                    *best = Match::new(source, agreed.trailing_ones()).max(*best);
                }
            }
        }
    }
}

/// Ranks the links of the stretch that starts at `first`, and keeps each that beats the `best`.
#[inline(always)]
fn keep_longer<S: Simd>(
    simd: S,
    first: Stamp,
    links: &Stretch<Stamp>,
    agreed: &Stretch<u32>,
    best: &mut Stretch<u32>,
) {
    const LANES: usize = 8;
    let vector = |lanes: &[u32; LANES]| u32x8::simd_from(simd, *lanes);
    let tried = links.as_chunks().0.iter().zip(agreed.as_chunks().0);
    let mut previous = u32x8::from_fn(simd, |lane| first - 1 + lane as u32);
    for (best, (links, agreed)) in best.as_chunks_mut().0.iter_mut().zip(tried) {
        let (gaps, agreed) = (previous - vector(links), vector(agreed));
        let unbroken = agreed & !(agreed + 1);
        let is_in_reach = gaps.simd_lt(RING_LEN as u32 - 1);
        let ranks = is_in_reach.select(unbroken << GAP_BITS | gaps, u32x8::splat(simd, 0));
        *best = ranks.max(vector(best)).into();
        previous += LANES as u32;
    }
}

/// A bit for each of the next bytes, which is set where the two places agree.
#[inline(always)]
fn agreements(simd: impl Simd, data: &Block, at: usize, source: u16) -> u32 {
    let wanted = u8x32::simd_from(simd, load::<PADDING>(data, at));
    let found = u8x32::simd_from(simd, load::<PADDING>(data, source.into()));
    wanted.simd_eq(found).to_bitmask() as u32
}

/// An array on the heap that never passes through the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
