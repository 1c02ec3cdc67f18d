use super::matches::Finder;
use super::{MIN_MATCH, ring_position};
use crate::Effort;

/// Compresses to LZ77. Reusing one saves its allocations, and never changes the output.
#[derive(Debug, Default)]
pub struct Encoder {
    finder: Finder,
}

impl Encoder {
    /// Appends the stream for `data` to `out`.
    pub fn encode(&mut self, data: &[u8], effort: Effort, out: &mut Vec<u8>) {
        let depth = if effort == Effort::Best { 256 } else { 16 };
        self.finder.index(data);
        let mut at = 0;
        loop {
            let tag = out.len();
            out.push(0);
            for flag in 0..8 {
                if at == data.len() {
                    out[tag] |= 1 << flag;
                    return out.extend([0, 0]);
                }
                let (source, len) = self.finder.longest(data, at, depth);
                if len < MIN_MATCH {
                    out.push(data[at]);
                } else {
                    out[tag] |= 1 << flag;
                    out.extend(
                        ((ring_position(source) << 4 | (len - MIN_MATCH)) as u16).to_le_bytes(),
                    );
                }
                at += len.max(MIN_MATCH) - usize::from(len < MIN_MATCH);
            }
        }
    }
}
