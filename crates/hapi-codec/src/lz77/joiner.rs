//! One stream from data that arrives in pieces.

use super::RING_LEN;
use super::encode::{Encoder, OpenTag};
use crate::Effort;

pub(crate) struct Joiner {
    encoder: Encoder,
    effort: Effort,
    /// The last of the data so far. What went before it fills the ring a whole number of times, so
    /// that its bytes keep their positions there.
    recent: Vec<u8>,
    /// The stream from its last tag on, whose flags are not all known yet.
    unfinished: Vec<u8>,
    tag: OpenTag,
}

impl Joiner {
    pub(crate) fn new(effort: Effort) -> Joiner {
        let mut unfinished = Vec::new();
        let tag = OpenTag::start(&mut unfinished);
        Joiner { encoder: Encoder::default(), effort, recent: Vec::new(), unfinished, tag }
    }

    /// Takes in `piece`, and appends to `out` as much of the stream as is final.
    pub(crate) fn push(&mut self, piece: &[u8], out: &mut Vec<u8>) {
        let done = self.recent.len();
        self.recent.extend_from_slice(piece);
        self.encoder.extend(&self.recent, done, self.effort, &mut self.tag, &mut self.unfinished);
        out.extend(self.unfinished.drain(..std::mem::take(&mut self.tag.at)));
        self.recent.drain(..self.recent.len().saturating_sub(RING_LEN) / RING_LEN * RING_LEN);
    }

    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.tag.terminate(&mut self.unfinished);
        out.append(&mut self.unfinished);
    }
}
