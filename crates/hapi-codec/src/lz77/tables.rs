//! What the decoder looks up instead of working it out.

use super::{MAX_MATCH, MIN_MATCH, TOKENS_PER_TAG};

/// What a tag's flags say about each of its copies. A match is one, and so is a run of literals.
#[repr(align(64))]
pub(super) struct Shape {
    /// Which of the 16 bytes after the flags make up its word.
    pub(super) word_bytes: [u8; 2 * TOKENS_PER_TAG],
    /// How far it is from the flags.
    pub(super) offsets: [u16; TOKENS_PER_TAG],
    /// All ones or all zeros.
    pub(super) is_match: [u16; TOKENS_PER_TAG],
    /// Its length, if its word adds nothing.
    pub(super) shortest: [u16; TOKENS_PER_TAG],
}

pub(super) static SHAPES: [Shape; 256] = TABLES.0;
/// How many copies each tag stands for.
pub(super) static COUNTS: [u8; 256] = TABLES.1;

const TABLES: ([Shape; 256], [u8; 256]) = {
    let mut shapes = [const {
        Shape { word_bytes: [0; _], offsets: [0; _], is_match: [0; _], shortest: [0; _] }
    }; _];
    let mut counts = [0; _];
    let mut flags = 0;
    while flags < shapes.len() {
        let (shape, mut token, mut lane, mut offset) = (&mut shapes[flags], 0, 0, 0);
        while token < TOKENS_PER_TAG {
            shape.offsets[lane] = 1 + offset as u16;
            let literals = ((flags | 1 << TOKENS_PER_TAG) >> token).trailing_zeros() as u8;
            if literals > 0 {
                shape.shortest[lane] = literals as u16;
                (token, offset) = (token + literals as usize, offset + literals);
            } else {
                (shape.word_bytes[2 * lane], shape.word_bytes[2 * lane + 1]) = (offset, offset + 1);
                (shape.is_match[lane], shape.shortest[lane]) = (u16::MAX, MIN_MATCH as u16);
                (token, offset) = (token + 1, offset + 2);
            }
            lane += 1;
        }
        counts[flags] = lane as u8;
        flags += 1;
    }
    (shapes, counts)
};

/// For each distance, which byte of the source each byte of a match is. A match longer than its
/// distance repeats itself.
pub(super) static PATTERNS: [[u8; 32]; MAX_MATCH + 1] = {
    let mut patterns = [[0; _]; _];
    let mut cell = MAX_MATCH;
    while cell < patterns.len() * MAX_MATCH {
        let (distance, index) = (cell / MAX_MATCH, cell % MAX_MATCH);
        patterns[distance][index] = (index % distance) as u8;
        cell += 1;
    }
    patterns
};
