//! Made-up game assets that compress about as real ones do.

use fastrand::Rng;

/// A kind of asset.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Lines of `key=value;`.
    Text,
    /// Tables of small 32-bit numbers.
    Model,
    /// Palette indices in runs and repeated tiles.
    Picture,
    /// Noisy 8-bit samples, which hardly shrink.
    Sound,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 4] = [Kind::Text, Kind::Model, Kind::Picture, Kind::Sound];

    /// `len` bytes that depend only on `seed`.
    pub fn bytes(self, seed: u64, len: usize) -> Vec<u8> {
        const KEYS: [&str; 8] = [
            "BuildCostMetal",
            "BuildTime",
            "MaxDamage",
            "SightDistance",
            "TurnRate",
            "FootprintX",
            "Range",
            "ReloadTime",
        ];
        let mut rng = Rng::with_seed(seed);
        let mut bytes = Vec::with_capacity(len + 64);
        while bytes.len() < len {
            match self {
                Kind::Text => bytes.extend(
                    format!("\t{}={};\r\n", KEYS[rng.usize(..KEYS.len())], rng.u16(..5_000))
                        .bytes(),
                ),
                Kind::Model => bytes.extend((rng.i32(-40..40) << (4 * rng.u32(..4))).to_le_bytes()),
                Kind::Picture => match rng.u8(..8) {
                    0 => bytes.extend(std::iter::repeat_n(rng.u8(..), rng.usize(2..24))),
                    1 if bytes.len() > 64 => {
                        let start = bytes.len() - rng.usize(32..bytes.len().min(3_000));
                        bytes.extend_from_within(start..start + rng.usize(4..32));
                    }
                    _ => bytes.push(rng.u8(96..144)),
                },
                Kind::Sound => bytes.push(rng.u8(32..128) + rng.u8(..96)),
            }
        }
        bytes.truncate(len);
        bytes
    }
}
