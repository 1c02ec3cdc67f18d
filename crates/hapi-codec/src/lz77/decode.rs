//! The decoder.
//!
//! Following the flags one by one costs a mispredicted branch every few bytes. So vector code
//! first works out, for a whole tag at once, where its bytes come from and where they go. A match
//! and a run of literals then differ in nothing: each is one copy of fixed width, whose excess the
//! next overwrites. There is no ring. The output follows 4 KiB of zeros, and is its own history.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, mask16x8, u8x16, u16x8};

use super::tables::{COUNTS, PATTERNS, SHAPES};
use super::{MAX_MATCH, RING_LEN, TOKENS_PER_TAG, ring_position};
use crate::Error;
use crate::buffer::{grow, load, store};
use crate::decoded::Step;

/// The most input that a tag takes, with eight matches.
const LONGEST_TAG: usize = 1 + 2 * TOKENS_PER_TAG;
/// A tag decodes to at most this many times its length.
const MOST_GROWTH: usize = TOKENS_PER_TAG * MAX_MATCH / LONGEST_TAG;
/// How much input is taken at a time.
const BATCH_LEN: usize = 512;
/// Where a batch's input is put, past all that it can decode to.
const INPUT_AT: usize = RING_LEN + MOST_GROWTH * BATCH_LEN + 64;
/// How many bytes a plain copy moves.
const WIDTH: usize = 16;

/// The ring's worth of output before a batch, the batch's output, and its input. A copy can start
/// at any `u16` in it, which lets the compiler drop the bounds checks.
type Window = [u8; (1 << 16) + 32];

/// Decodes `stream`, which may yield up to `max_len` bytes, and returns where in `out` they are.
///
/// `out` may hold anything. It is lengthened as needed, and never shortened.
pub fn decode(stream: &[u8], max_len: usize, out: &mut Vec<u8>) -> Result<Range<usize>, Error> {
    Ok(decode_piece(stream, true, 0..max_len, &[0; RING_LEN], out)?.range)
}

/// Decodes a stream that arrives in pieces.
pub(crate) struct Pieces {
    /// The last bytes that were decoded.
    history: [u8; RING_LEN],
}

impl Default for Pieces {
    fn default() -> Pieces {
        Pieces { history: [0; RING_LEN] }
    }
}

impl Pieces {
    /// Decodes most of `input`, or all if it is the last. `room` is the part of the whole output
    /// that is still to come.
    pub(crate) fn decode(
        &mut self,
        input: &[u8],
        is_last: bool,
        room: Range<usize>,
        out: &mut Vec<u8>,
    ) -> Result<Step, Error> {
        let step = decode_piece(input, is_last, room, &self.history, out)?;
        self.history = load(out, step.range.end - RING_LEN);
        Ok(step)
    }
}

fn decode_piece(
    stream: &[u8],
    is_last: bool,
    room: Range<usize>,
    history: &[u8; RING_LEN],
    out: &mut Vec<u8>,
) -> Result<Step, Error> {
    // This keeps a false length from costing memory.
    let most = room.len().min(stream.len().saturating_mul(MOST_GROWTH));
    let out = grow(out, most.saturating_add(size_of::<Window>()))?;
    out[..RING_LEN].copy_from_slice(history);
    dispatch!(Level::new(), simd => decode_batches(simd, stream, is_last, room, out))
}

#[inline(always)]
fn decode_batches<S: Simd>(
    simd: S,
    stream: &[u8],
    is_last: bool,
    room: Range<usize>,
    out: &mut [u8],
) -> Result<Step, Error> {
    let too_long = Error::TooLong { expected: room.end };
    let step = |used, written, is_end| match written <= room.len() {
        true => Ok(Step { used, range: RING_LEN..RING_LEN + written, is_end, quirk: None }),
        false => Err(too_long.clone()),
    };
    let mut queue = Queue { sources: [0; _], targets: [0; _], len: 0 };
    let (mut read, mut written) = (0, 0);
    while let Some(rest @ [_, ..]) = stream.get(read..) {
        let Some(window): Option<&mut Window> = out[written..].first_chunk_mut() else {
            return Err(too_long);
        };
        if let Some(input) = rest.first_chunk::<BATCH_LEN>() {
            store(window, INPUT_AT, *input);
        } else if !is_last {
            break;
        } else {
            // Ones, because zeros could pass for the terminator.
            store(window, INPUT_AT, [u8::MAX; BATCH_LEN]);
            window[INPUT_AT..][..rest.len()].copy_from_slice(rest);
        }

        let mut planner = Planner::new(simd, room.start + written);
        let mut terminator = None;
        while planner.read <= BATCH_LEN - LONGEST_TAG && terminator.is_none() {
            let tag = planner.plan(window);
            if tag.is_plain() {
                queue.push(&tag);
            } else {
                queue.run(window);
                terminator = tag.run(simd, window);
            }
        }
        queue.run(window);

        read += planner.read;
        // The lanes are all alike, but asking for one by number makes the loop above slower.
        written += usize::from(terminator.unwrap_or(planner.end.reduce_max())) - RING_LEN;
        if terminator.is_some() {
            return step(read, written, true);
        }
    }
    if is_last { Err(Error::Unterminated) } else { step(read, written, false) }
}

/// Works out the copies of one batch, a tag at a time.
struct Planner<S: Simd> {
    simd: S,
    /// Bytes of the batch's input so far.
    read: usize,
    /// In every lane, where in the window the next token goes.
    end: u16x8<S>,
    /// In every lane, the ring position of the byte before the window.
    phase: u16x8<S>,
}

impl<S: Simd> Planner<S> {
    /// For a batch that follows `written` decoded bytes.
    #[inline(always)]
    fn new(simd: S, written: usize) -> Planner<S> {
        let [end, phase] = [RING_LEN, ring_position(written) + RING_LEN - 1]
            .map(|value| u16x8::splat(simd, value as u16));
        Planner { simd, read: 0, end, phase }
    }

    /// Plans the next tag.
    #[inline(always)]
    fn plan(&mut self, window: &Window) -> Tag<S> {
        let simd = self.simd;
        let tag_at = INPUT_AT + self.read % BATCH_LEN;
        let flags = window[tag_at];
        self.read += 1 + TOKENS_PER_TAG + flags.count_ones() as usize;
        let shape = &SHAPES[usize::from(flags)];
        let is_match = u16x8::simd_from(simd, shape.is_match);

        // A match's word in its lane, and 0 in any other.
        let bytes = u8x16::simd_from(simd, load::<16>(window, tag_at + 1));
        let words =
            bytes.swizzle_dyn(u8x16::simd_from(simd, shape.word_bytes)).bitcast::<u16x8<S>>()
                & is_match;
        let (positions, extra_lens) = (words >> 4, words & 0xF);
        let lens = extra_lens + u16x8::simd_from(simd, shape.shortest);
        let mut sums = lens + lens.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        let targets = self.end + sums - lens;
        self.end += sums[TOKENS_PER_TAG - 1];

        // How far back each match's source is, less one.
        let gaps = (targets + self.phase - positions) & (RING_LEN as u16 - 1);
        let literal_sources = u16x8::simd_from(simd, shape.offsets) + tag_at as u16;
        let is_match = is_match.bitcast::<i16x8<S>>().simd_lt(0);
        let is_awkward = extra_lens.simd_ge(gaps.min(u16x8::splat(simd, 0xF)));
        Tag {
            sources: is_match.select(targets + !gaps, literal_sources),
            targets,
            count: COUNTS[usize::from(flags)].into(),
            awkward: is_awkward & is_match,
            terminators: positions.simd_eq(0) & is_match,
        }
    }
}

/// The copies that one tag stands for, one in each lane, as offsets into the [`Window`].
struct Tag<S: Simd> {
    sources: u16x8<S>,
    targets: u16x8<S>,
    /// How many lanes are in use. The others copy to the end of the output, which does no harm.
    count: usize,
    /// The matches that run into their own output, or are longer than a plain copy.
    awkward: mask16x8<S>,
    terminators: mask16x8<S>,
}

impl<S: Simd> Tag<S> {
    #[inline(always)]
    fn is_plain(&self) -> bool {
        !(self.awkward | self.terminators).any_true()
    }

    /// Makes copies of any kind. If the terminator is among them, returns where the output ends.
    #[inline(always)]
    fn run(&self, simd: S, window: &mut Window) -> Option<u16> {
        let [sources, targets]: [[u16; TOKENS_PER_TAG]; 2] =
            [self.sources.into(), self.targets.into()];
        for (source, target) in sources.map(usize::from).into_iter().zip(targets.map(usize::from)) {
            let pattern = &PATTERNS[target.wrapping_sub(source).min(MAX_MATCH)];
            let head = u8x16::simd_from(simd, load::<WIDTH>(window, source));
            let last = window[source + usize::from(pattern[WIDTH]) % 32];
            let head = head.swizzle_dyn(u8x16::simd_from(simd, load::<WIDTH>(pattern, 0)));
            store::<WIDTH>(window, target, head.into());
            window[target + WIDTH] = last;
        }
        targets.get(self.terminators.to_bitmask().trailing_zeros() as usize).copied()
    }
}

/// Plain copies that wait to be made. In one long row, they need no branch.
struct Queue {
    sources: [u16; BATCH_LEN + TOKENS_PER_TAG],
    targets: [u16; BATCH_LEN + TOKENS_PER_TAG],
    len: usize,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, tag: &Tag<impl Simd>) {
        // Each copy takes a byte of input, so the remainder only spares a bounds check.
        let lanes = self.len % BATCH_LEN..self.len % BATCH_LEN + TOKENS_PER_TAG;
        tag.sources.store_slice(&mut self.sources[lanes.clone()]);
        tag.targets.store_slice(&mut self.targets[lanes]);
        self.len += tag.count;
    }

    #[inline(always)]
    fn run(&mut self, window: &mut Window) {
        let len = std::mem::take(&mut self.len);
        for (&source, &target) in self.sources[..len].iter().zip(&self.targets[..len]) {
            let bytes = load::<WIDTH>(window, source.into());
            store(window, target.into(), bytes);
        }
    }
}
