//! The small picture of a map that its terrain file stores.

use std::io::{Read, Seek};

use super::TerrainError;
use super::header::Header;
use crate::{Image, Palette};

/// The stored minimap, without the padding that makes it square.
#[derive(Clone, Debug)]
pub struct Minimap {
    size: (u32, u32),
    pixels: Vec<u8>,
}

impl Minimap {
    /// The length of its longer side in the game, in pixels.
    pub const SIDE: u32 = 252;

    /// Reads only the header and the minimap. It is `None` if the file stores none.
    pub fn read(mut terrain: impl Read + Seek) -> Result<Option<Minimap>, TerrainError> {
        let header = Header::read(&mut terrain)?;
        let Some(([stored_width, stored_height], pixels)) = header.minimap(&mut terrain)? else {
            return Ok(None);
        };
        if stored_width == 0 || stored_height == 0 {
            return Ok(None);
        }
        // The padding is a real colour, so only the shape of the map tells where it starts.
        let (map_width, map_height) = header.visible_size();
        let side = if map_width >= map_height { stored_width } else { stored_height };
        let longer = u64::from(map_width.max(map_height));
        let in_proportion = |length: u32, stored: u32| {
            let length =
                (u64::from(length) * u64::from(side.min(Minimap::SIDE))).checked_div(longer);
            length.map_or(Minimap::SIDE, |length| length as u32).clamp(1, stored)
        };
        let width = in_proportion(map_width, stored_width);
        let height = in_proportion(map_height, stored_height);

        let stored =
            pixels.first(u64::from(stored_width) * u64::from(height)).read(&mut terrain)?;
        let rows = stored.chunks(stored_width as usize).flat_map(|row| &row[..width as usize]);
        Ok(Some(Minimap { size: (width, height), pixels: rows.copied().collect() }))
    }

    /// Its picture.
    pub fn image(&self, palette: &Palette) -> Image {
        Image::from_indices(self.size, &self.pixels, palette)
    }
}
