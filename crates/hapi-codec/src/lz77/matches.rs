//! Finding earlier copies of the bytes at a position.

use super::{MAX_MATCH, MIN_MATCH, RING_LEN, ring_position};

#[derive(Debug, Default)]
pub(super) struct Finder {
    previous: Vec<usize>,
}

impl Finder {
    pub(super) fn index(&mut self, data: &[u8]) {
        let mut heads = vec![usize::MAX; 1 << 12];
        self.previous.clear();
        for (at, pair) in data.windows(MIN_MATCH).enumerate() {
            let head = &mut heads[usize::from(pair[0]) << 4 ^ usize::from(pair[1])];
            self.previous.push(std::mem::replace(head, at));
        }
    }

    /// The source and length of the longest match at `at` among `depth` candidates.
    pub(super) fn longest(&self, data: &[u8], at: usize, depth: usize) -> (usize, usize) {
        std::iter::successors(Some(at), |&source| self.previous.get(source).copied())
            .skip(1)
            .take_while(|&source| source < at && at - source < RING_LEN)
            .take(depth)
            .filter(|&source| ring_position(source) != 0)
            .map(|source| {
                (
                    source,
                    data[source..]
                        .iter()
                        .zip(&data[at..])
                        .take(MAX_MATCH)
                        .take_while(|(a, b)| a == b)
                        .count(),
                )
            })
            .max_by_key(|&(_, len)| len)
            .unwrap_or_default()
    }
}
