//! The part of a map that is wanted, and the size that it is wanted at.

use std::num::NonZeroU32;

use crate::draw::{DrawError, Rect};

/// Which part of a map to draw, and how large. The default is all of it at full size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The part, in pixels of the full-size map. What lies outside the map is left off.
    pub crop: Option<Rect>,
    /// The longest side of the picture. A smaller part is not enlarged.
    pub max_size: Option<NonZeroU32>,
}

impl View {
    pub(super) fn framing(self, map: Rect) -> Result<Framing, DrawError> {
        if map.pixels() == 0 {
            return Err(DrawError::NoTiles);
        }
        let crop = self.crop.unwrap_or(map);
        let source = crop.within(map);
        if source.pixels() == 0 {
            return Err(DrawError::CropOutside { crop, map });
        }
        let longer = source.width.max(source.height);
        let side = self.max_size.map_or(longer, |most| most.get().min(longer));
        Ok(Framing { source, longer, side })
    }
}

/// A view of one map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    /// The part that is drawn, which lies within the map and is not empty.
    pub source: Rect,
    /// The longer side of that part.
    longer: u32,
    /// The longer side of the picture.
    pub side: u32,
}

impl Framing {
    /// How many pixels of the map a pixel of the picture spans, rounded up.
    pub fn reduction(self) -> u32 {
        self.longer.div_ceil(self.side)
    }

    /// The width and height of the picture.
    pub fn size(self) -> (u32, u32) {
        let scaled = |length: u32| self.scaled(length as i32).max(1) as u32;
        (scaled(self.source.width), scaled(self.source.height))
    }

    /// Where a point of the map is in the picture.
    pub fn locate(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x - self.source.x, y - self.source.y].map(|distance| self.scaled(distance))
    }

    fn scaled(self, distance: i32) -> i32 {
        (i64::from(distance) * i64::from(self.side)).div_euclid(self.longer.into()) as i32
    }
}
