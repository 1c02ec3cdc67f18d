//! Seeded data: the same on every run and every host.

use proptest::test_runner::{Config, RngSeed};

/// A small random number generator (SplitMix64).
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// Bytes that do not compress.
    pub fn noise(&mut self, len: usize) -> Vec<u8> {
        let words = std::iter::repeat_with(|| self.bits().to_le_bytes());
        words.flatten().take(len).collect()
    }

    /// Bytes that compress: a little noise, runs, and copies from near and from far back.
    pub fn compressible(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = self.noise(1);
        while bytes.len() < len {
            let count = 1 + self.below(40);
            match self.below(5) {
                0 => bytes.extend(self.noise(count / 4)),
                1 => bytes.extend(vec![self.below(3) as u8; count]),
                reach => {
                    let distance = 1 + self.below(bytes.len().min([20, 300, 5000][reach - 2]));
                    for _ in 0..count {
                        bytes.push(bytes[bytes.len() - distance]);
                    }
                }
            }
        }
        bytes.truncate(len);
        bytes
    }
}

/// Property test settings that try the same `cases` on every run, and write no files.
pub fn seeded(cases: u32) -> Config {
    // Most cases write a game folder, which takes many times as long on Windows and under Wine.
    let cases = if cfg!(windows) { cases.div_ceil(10) } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..Config::default() }
}
