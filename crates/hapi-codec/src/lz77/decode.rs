//! The decoder.
//!
//! Following the flags one by one costs a mispredicted branch every few bytes. So vector code
//! first works out, for the eight tokens of a tag at once, where each comes from and where it goes.
//! Literals and matches then differ in nothing: each is one copy of fixed width, whose excess the
//! next overwrites. There is no ring. The output follows 4 KiB of zeros, and is its own history.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, u8x16, u16x8};

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, ring_position};
use crate::Error;
use crate::buffer::{grow, load, store};
use crate::decoded::Step;

const TOKENS_PER_TAG: usize = 8;
const TAGS_PER_BATCH: usize = 30;
/// How many tags the planning runs ahead of the copying, so that the two overlap in the processor.
const LEAD: usize = 4;
/// The most input that a batch takes: each tag with eight matches.
const BATCH_INPUT: usize = (TAGS_PER_BATCH * (1 + 2 * TOKENS_PER_TAG)).next_power_of_two();
/// Where a batch's input is put, past all that it can decode to.
const INPUT_AT: usize =
    (RING_LEN + (TAGS_PER_BATCH * TOKENS_PER_TAG + 1) * MAX_MATCH).next_multiple_of(64);

/// The ring's worth of output before a batch, the batch's output, and its input. A copy can start
/// at any `u16` in it, which lets the compiler drop the bounds checks.
type Window = [u8; (1 << 16) + 32];

/// The eight tokens of a tag, as offsets into the [`Window`].
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Copies {
    sources: [u16; TOKENS_PER_TAG],
    targets: [u16; TOKENS_PER_TAG],
    /// Whether some match runs into its own output.
    repeats: bool,
}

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
    // 17 bytes of input give at most 8 × 17, so a false length costs no memory.
    let most = room.len().min(stream.len().saturating_mul(8));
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
    let mut copies = [Copies::default(); TAGS_PER_BATCH];
    let (mut read, mut written) = (0, 0);
    while let Some(rest @ [_, ..]) = stream.get(read..) {
        let Some(window): Option<&mut Window> = out[written..].first_chunk_mut() else {
            return Err(too_long);
        };
        if let Some(input) = rest.first_chunk::<BATCH_INPUT>() {
            store(window, INPUT_AT, *input);
        } else if !is_last {
            break;
        } else {
            // Ones, because zeros could pass for the terminator.
            store(window, INPUT_AT, [u8::MAX; BATCH_INPUT]);
            window[INPUT_AT..][..rest.len()].copy_from_slice(rest);
        }

        let mut planner = Planner::new(simd, room.start + written);
        let (mut planned, mut terminator) = (0, None);
        while planned < TAGS_PER_BATCH && terminator.is_none() {
            terminator = planner.plan(window, &mut copies[planned]);
            if let Some(ready) = planned.checked_sub(LEAD) {
                run(simd, &copies[ready], window);
            }
            planned += 1;
        }
        for ready in &copies[planned.saturating_sub(LEAD)..planned] {
            run(simd, ready, window);
        }

        read += planner.read;
        written += usize::from(terminator.unwrap_or(planner.end[0])) - RING_LEN;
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
    /// In every lane, the ring position of the window's first byte.
    phase: u16x8<S>,
}

impl<S: Simd> Planner<S> {
    /// For a batch that follows `written` decoded bytes.
    #[inline(always)]
    fn new(simd: S, written: usize) -> Planner<S> {
        let [end, phase] =
            [RING_LEN, ring_position(written)].map(|value| u16x8::splat(simd, value as u16));
        Planner { simd, read: 0, end, phase }
    }

    /// Plans the next tag. If the terminator is among its tokens, returns where the output ends.
    #[inline(always)]
    fn plan(&mut self, window: &Window, copies: &mut Copies) -> Option<u16> {
        let simd = self.simd;
        let tag_at = INPUT_AT + self.read % BATCH_INPUT;
        let tag = window[tag_at];
        self.read += 1 + TOKENS_PER_TAG + tag.count_ones() as usize;
        let shape = &SHAPES[usize::from(tag)];
        let is_match = u16x8::simd_from(simd, shape.is_match);

        // A match's word in its lane, and 0 in a literal's.
        let bytes = u8x16::simd_from(simd, load::<16>(window, tag_at + 1));
        let words =
            bytes.swizzle_dyn(u8x16::simd_from(simd, shape.word_bytes)).bitcast::<u16x8<S>>()
                & is_match;
        let positions = words >> 4;
        let lens = (words & 0xF) + u16x8::simd_from(simd, shape.shortest);
        let mut sums = lens + lens.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        let targets = self.end + sums - lens;
        self.end += sums[TOKENS_PER_TAG - 1];

        // How far each source is from the oldest byte of the ring.
        let ages = (positions - self.phase - targets) & (RING_LEN as u16 - 1);
        let match_sources = targets - RING_LEN as u16 + ages;
        let literal_sources = u16x8::simd_from(simd, shape.offsets) + tag_at as u16;
        *copies = Copies {
            sources: ((match_sources & is_match) | (literal_sources & !is_match)).into(),
            targets: targets.into(),
            repeats: ((ages + lens) & is_match)
                .bitcast::<i16x8<S>>()
                .simd_gt(RING_LEN as i16)
                .any_true(),
        };

        let terminators = (positions | !is_match).simd_eq(0);
        terminators
            .any_true()
            .then(|| copies.targets[terminators.to_bitmask().trailing_zeros() as usize])
    }
}

#[inline(always)]
fn run<S: Simd>(simd: S, copies: &Copies, window: &mut Window) {
    let offsets =
        |token: usize| (usize::from(copies.sources[token]), usize::from(copies.targets[token]));
    if !copies.repeats {
        for (source, target) in (0..TOKENS_PER_TAG).map(offsets) {
            let (head, last) = (load::<16>(window, source), window[source + 16]);
            store(window, target, head);
            window[target + 16] = last;
        }
        return;
    }
    for (source, target) in (0..TOKENS_PER_TAG).map(offsets) {
        let pattern = &PATTERNS[target.wrapping_sub(source).min(MAX_MATCH)];
        let head = u8x16::simd_from(simd, load::<16>(window, source));
        let last = window[source + usize::from(pattern[16]) % 32];
        store::<16>(
            window,
            target,
            head.swizzle_dyn(u8x16::simd_from(simd, load::<16>(pattern, 0))).into(),
        );
        window[target + 16] = last;
    }
}

/// What a tag says about each of its tokens.
#[repr(align(64))]
struct Shape {
    /// Which of the 16 bytes after the tag make up its word.
    word_bytes: [u8; 2 * TOKENS_PER_TAG],
    /// How far it is from the tag.
    offsets: [u16; TOKENS_PER_TAG],
    /// All ones or all zeros.
    is_match: [u16; TOKENS_PER_TAG],
    /// Its length, if its word adds nothing.
    shortest: [u16; TOKENS_PER_TAG],
}

static SHAPES: [Shape; 256] = {
    let mut shapes = [const {
        Shape { word_bytes: [0; _], offsets: [0; _], is_match: [0; _], shortest: [1; _] }
    }; _];
    let mut tag = 0;
    while tag < shapes.len() {
        let (shape, mut token, mut offset) = (&mut shapes[tag], 0, 0);
        while token < TOKENS_PER_TAG {
            shape.offsets[token] = 1 + offset as u16;
            if tag >> token & 1 == 1 {
                (shape.word_bytes[2 * token], shape.word_bytes[2 * token + 1]) =
                    (offset, offset + 1);
                (shape.is_match[token], shape.shortest[token]) = (u16::MAX, MIN_MATCH as u16);
                offset += 1;
            }
            (token, offset) = (token + 1, offset + 1);
        }
        tag += 1;
    }
    shapes
};

/// For each distance, which byte of the source each byte of a match is. A match longer than its
/// distance repeats itself.
static PATTERNS: [[u8; 32]; MAX_MATCH + 1] = {
    let mut patterns = [[0; _]; _];
    let mut cell = MAX_MATCH;
    while cell < patterns.len() * MAX_MATCH {
        let (distance, index) = (cell / MAX_MATCH, cell % MAX_MATCH);
        patterns[distance][index] = (index % distance) as u8;
        cell += 1;
    }
    patterns
};
