use std::hash::Hasher;

use foldhash::SharedSeed;
use foldhash::fast::FoldHasher;

/// A hash of a whole path that ignores ASCII case, for indexes that span several trees.
///
/// It is seeded anew in each process, so that no archive can be built to collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct PathHash(u32);

impl PathHash {
    pub(crate) const ROOT: PathHash = PathHash(0);

    #[inline]
    pub(crate) fn join(self, name: &str) -> PathHash {
        let mut hasher = FoldHasher::with_seed(self.0.into(), SharedSeed::global_random());
        let name = name.as_bytes();
        for word in name.as_chunks().0 {
            hasher.write_u64(fold_case(u64::from_le_bytes(*word)));
        }
        // The last word overlaps the one before, which is quicker than padding it.
        hasher.write_u64(fold_case(match name.last_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        }));
        hasher.write_usize(name.len());
        PathHash(hasher.finish() as u32)
    }

    /// The hash spread over 64 bits, as hash tables want it.
    #[inline]
    pub fn to_u64(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// Lower-cases the ASCII letters among eight bytes at once.
#[inline]
fn fold_case(word: u64) -> u64 {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // A byte's top bit is set if its low seven bits are at least `bound`.
    let at_least = |bound: u8| (word & each(0x7F)) + each(0x80 - bound);
    let capitals = at_least(b'A') & !at_least(b'Z' + 1) & !word & each(0x80);
    word | capitals >> 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn folding_a_word_folds_each_byte_as_std_does() {
        for byte in 0..=u8::MAX {
            let bytes = [byte, b'Z', byte, 0xFF, byte, 0, b'@', byte];
            let folded = super::fold_case(u64::from_le_bytes(bytes)).to_le_bytes();
            assert_eq!(folded, bytes.map(|byte| byte.to_ascii_lowercase()));
        }
    }
}
