//! The 256 colours that sprites, tiles and textures are painted in.

mod built_in;

use std::fmt;
use std::sync::OnceLock;

use crate::record::table;

const COLOURS: usize = 256;

/// Why a file gives no palette.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaletteError {
    /// It has this many bytes, which is too few.
    #[error("it has {0} bytes, which is too few for a palette of 256 colours")]
    TooShort(usize),
}

/// 256 colours, each red, green and blue.
#[derive(Clone)]
pub struct Palette {
    colours: [[u8; 3]; COLOURS],
    /// For each colour, its blend with every other. A picture needs few of these.
    blends: Box<[OnceLock<[u8; COLOURS]>]>,
}

impl Palette {
    /// Total Annihilation's own colours.
    pub fn built_in() -> Palette {
        Palette::new(|index| {
            let [_, colour @ ..] = built_in::COLOURS[index].to_be_bytes();
            colour
        })
    }

    /// Reads a `.pal` file, which has a spare byte after each colour.
    pub fn from_pal(file: &[u8]) -> Result<Palette, PaletteError> {
        let records = table::<4>(file, 0, COLOURS).ok_or(PaletteError::TooShort(file.len()))?;
        Ok(Palette::new(|index| {
            let [colour @ .., _] = records[index];
            colour
        }))
    }

    /// Reads the colours at the end of a `.pcx` file.
    pub fn from_pcx(file: &[u8]) -> Result<Palette, PaletteError> {
        let start = file.len().saturating_sub(3 * COLOURS);
        let records = table::<3>(file, start, COLOURS).ok_or(PaletteError::TooShort(file.len()))?;
        Ok(Palette::new(|index| records[index]))
    }

    fn new(colour: impl Fn(usize) -> [u8; 3]) -> Palette {
        let blends = (0..COLOURS).map(|_| OnceLock::new()).collect();
        Palette { colours: std::array::from_fn(colour), blends }
    }

    /// Every colour, by its index.
    pub fn colours(&self) -> &[[u8; 3]; COLOURS] {
        &self.colours
    }

    /// One colour.
    pub fn colour(&self, index: u8) -> [u8; 3] {
        self.colours[usize::from(index)]
    }

    /// The first index whose colour is closest to `wanted`.
    pub fn nearest(&self, wanted: [u8; 3]) -> u8 {
        let distance = |colour: &[u8; 3]| -> u32 {
            (0..3).map(|channel| u32::from(colour[channel].abs_diff(wanted[channel])).pow(2)).sum()
        };
        // With the index in the low byte, the least value names the nearest colour.
        let ranked =
            self.colours.iter().zip(0..).map(|(colour, index)| distance(colour) << 8 | index);
        ranked.fold(u32::MAX, u32::min) as u8
    }

    /// The index nearest to the average of two colours.
    pub fn blend(&self, over: u8, under: u8) -> u8 {
        let average = |under: usize| {
            let (over, under) = (self.colour(over), self.colours[under]);
            self.nearest(std::array::from_fn(|channel| over[channel].midpoint(under[channel])))
        };
        self.blends[usize::from(over)].get_or_init(|| std::array::from_fn(average))
            [usize::from(under)]
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Palette").finish_non_exhaustive()
    }
}
