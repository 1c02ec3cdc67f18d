//! What can be wrong with a terrain file.

use std::{fmt, io};

/// The most features in one table. A map's cells number them in 16 bits.
pub const MAX_FEATURES: u32 = 1 << 16;

/// The most cells along a side of a map. The game's positions reach only half as far.
pub const MAX_SIDE: u32 = 4096;

/// Why a terrain file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// Its first word is not one that the game knows.
    #[error("its version is {0:#x}, and the game knows only 0x2000 and 0x1020")]
    Version(u32),
    /// Its version is 0x4000.
    #[error("its version is 0x4000, so it is a map of TA: Kingdoms, not of Total Annihilation")]
    Kingdoms,
    /// It ends early.
    #[error("it ends before its {0} does")]
    CutShort(Part),
    /// It is past [`MAX_FEATURES`].
    #[error("it claims {0} kinds of feature, and a map has room for {MAX_FEATURES}")]
    TooManyFeatures(u32),
    /// It is past [`MAX_SIDE`].
    #[error("it claims to be {0} by {1} cells, and the limit is {MAX_SIDE} a side")]
    TooLarge(u32, u32),
    /// Its grid names a tile that it does not have.
    #[error("it uses tile number {number}, and has only {count} tiles")]
    UnknownTile {
        /// The highest number in use, from 0.
        number: u16,
        /// How many tiles there are.
        count: u32,
    },
    /// A cell names a feature that is not in the table.
    #[error("it places feature number {number}, and names only {count} features")]
    UnknownFeature {
        /// The highest number in use, from 0.
        number: u16,
        /// How many names there are.
        count: usize,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A part of a terrain file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The first 64 bytes.
    Header,
    /// Which tile goes where.
    TileGrid,
    /// The height and feature of each cell.
    Cells,
    /// The pixels of the tiles.
    Tiles,
    /// The names of the features.
    FeatureNames,
    /// The small picture of the whole map.
    Minimap,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Part::Header => "header",
            Part::TileGrid => "grid of tiles",
            Part::Cells => "table of cells",
            Part::Tiles => "table of tiles",
            Part::FeatureNames => "table of features",
            Part::Minimap => "minimap",
        })
    }
}
