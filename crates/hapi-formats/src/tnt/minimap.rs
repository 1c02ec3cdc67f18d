//! The small picture of a map that its terrain file stores.

use std::io::{Read, Seek};

use super::header::Header;
use super::{Terrain, TerrainError};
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
        let visible @ (map_width, map_height) = header.visible_size();
        let side = if map_width >= map_height { stored_width } else { stored_height };
        let (width, height) = in_proportion(visible, side.min(Minimap::SIDE));
        let (width, height) = (width.min(stored_width), height.min(stored_height));

        let stored =
            pixels.first(u64::from(stored_width) * u64::from(height)).read(&mut terrain)?;
        let rows = stored.chunks(stored_width as usize).flat_map(|row| &row[..width as usize]);
        Ok(Some(Minimap { size: (width, height), pixels: rows.copied().collect() }))
    }

    /// One pixel of the terrain for each of its own, which the game makes if none is stored.
    pub fn sampled(terrain: &Terrain) -> Minimap {
        let visible @ (map_width, map_height) = terrain.layout().visible_size();
        if map_width == 0 || map_height == 0 {
            return Minimap { size: (0, 0), pixels: Vec::new() };
        }
        let size @ (width, height) = in_proportion(visible, Minimap::SIDE);
        let (mut line, mut pixels) = (vec![0; map_width as usize], Vec::new());
        for y in 0..height {
            terrain.paint_row(0, (y * map_height / height) as usize, &mut line);
            pixels.extend((0..width).map(|x| line[(x * map_width / width) as usize]));
        }
        Minimap { size, pixels }
    }

    /// Its picture.
    pub fn image(&self, palette: &Palette) -> Image {
        Image::from_indices(self.size, &self.pixels, palette)
    }
}

/// The size of a picture of that shape whose longer side is `side`, rounded down.
fn in_proportion((width, height): (u32, u32), side: u32) -> (u32, u32) {
    let scaled = |length: u32| {
        let length = (u64::from(length) * u64::from(side)).checked_div(width.max(height).into());
        length.map_or(side, |length| length.max(1) as u32)
    };
    (scaled(width), scaled(height))
}
