//! Pictures with holes in them, kept as runs so that drawing one is mostly copying.

use std::sync::OnceLock;

use super::error::DrawError;
use super::rect::Rect;
use crate::Palette;
use crate::gaf::{Frame, Storage};
use crate::image::{Channels, Image};

const HALF_OPAQUE: u8 = 128;

/// A picture in palette indices, placed around the point at which it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Sprite {
    area: Rect,
    /// Row by row. Within a row, later runs go over earlier ones.
    runs: Vec<Run>,
    colours: Vec<u8>,
    /// Where in `runs` each row starts, and the last ends. Many sprites are never painted.
    row_starts: OnceLock<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    x: i32,
    y: i32,
    /// Where its pixels are in the sprite's colours.
    start: u32,
    len: u16,
    blend: bool,
}

impl Sprite {
    /// Decodes a frame, with all its layers.
    pub fn of(frame: &Frame<'_>) -> Sprite {
        let mut sprite = Sprite { area: Sprite::area_of(frame), ..Sprite::default() };
        for layer in frame.layers() {
            let Rect { x: left, y: top, .. } = Sprite::area_of(layer);
            let blend = layer.blend && frame.storage == Storage::Layered;
            layer
                .for_each_run(|x, y, run| sprite.push(left + x as i32, top + y as i32, run, blend));
        }
        sprite.runs.sort_by_key(|run| run.y);
        sprite
    }

    /// What a frame covers when it is drawn at the point 0, 0. Layers are not clipped to it.
    pub fn area_of(frame: &Frame<'_>) -> Rect {
        Rect::around(frame.layers().iter().map(|layer| {
            let size = Rect::of_size((layer.width.into(), layer.height.into()));
            size.moved(layer.origin.map(|origin| -i32::from(origin)))
        }))
    }

    /// A sprite of the pixels of `area` for which `colour` gives one.
    pub(super) fn from_fn(area: Rect, mut colour: impl FnMut(i32, i32) -> Option<u8>) -> Sprite {
        let mut sprite = Sprite { area, ..Sprite::default() };
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                sprite.push(x, y, colour(x, y).as_slice(), false);
            }
        }
        sprite
    }

    fn push(&mut self, x: i32, y: i32, colours: &[u8], blend: bool) {
        let (start, len) = (self.colours.len() as u32, colours.len() as u16);
        let joins =
            |last: &Run| (last.x + i32::from(last.len), last.y, last.blend) == (x, y, blend);
        match self.runs.last_mut() {
            _ if colours.is_empty() => return,
            Some(last) if joins(last) && last.len.checked_add(len).is_some() => last.len += len,
            _ => self.runs.push(Run { x, y, start, len, blend }),
        }
        self.colours.extend_from_slice(colours);
    }

    /// The same sprite, with every pixel blended with what lies under it.
    #[must_use]
    pub fn blended(mut self) -> Sprite {
        self.runs.iter_mut().for_each(|run| run.blend = true);
        self
    }

    /// What it covers when it is drawn at the point 0, 0.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// How many pixels it paints.
    pub fn painted(&self) -> u64 {
        self.colours.len() as u64
    }

    /// Its picture, on a transparent ground.
    pub fn image(&self, palette: &Palette) -> Result<Image, DrawError> {
        Ok(self.image_of(DrawError::check_size(self.area)?, palette))
    }

    /// The picture of `area`. A blended pixel with nothing under it is half transparent.
    pub(super) fn image_of(&self, area: Rect, palette: &Palette) -> Image {
        let width = area.width as usize;
        let mut pixels = vec![[0; 4]; area.pixels() as usize];
        let mut indices = vec![0; width];
        for (y, row) in (area.y..).zip(pixels.chunks_mut(width.max(1))) {
            for (start, colours, blend) in self.runs_across(area.x, y, width) {
                for (x, &colour) in (start..).zip(colours) {
                    let (index, opacity) = match (blend, row[x][3]) {
                        (false, _) => (colour, u8::MAX),
                        (true, 0) => (colour, HALF_OPAQUE),
                        (true, opacity) => (palette.blend(colour, indices[x]), opacity),
                    };
                    let [red, green, blue] = palette.colour(index);
                    (indices[x], row[x]) = (index, [red, green, blue, opacity]);
                }
            }
        }
        Image::new(area.size(), Channels::Rgba, pixels.into_flattened())
    }

    /// Draws over `row`, whose first pixel is at `left`, `y` from the sprite's point.
    pub(super) fn paint_row(&self, left: i32, y: i32, row: &mut [u8], palette: &Palette) {
        for (start, colours, blend) in self.runs_across(left, y, row.len()) {
            let under = &mut row[start..][..colours.len()];
            if blend {
                for (under, &over) in under.iter_mut().zip(colours) {
                    *under = palette.blend(over, *under);
                }
            } else {
                under.copy_from_slice(colours);
            }
        }
    }

    #[inline]
    fn row(&self, y: i32) -> &[Run] {
        let start_of = |y| self.runs.partition_point(|run| run.y < y) as u32;
        let starts = self
            .row_starts
            .get_or_init(|| (self.area.y..=self.area.bottom()).map(start_of).collect());
        match usize::try_from(y - self.area.y).ok().and_then(|row| starts.get(row..row + 2)) {
            Some(&[start, end]) => &self.runs[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The parts of its runs that lie in the `width` pixels from `left`, `y`: how far along each
    /// starts, its colours, and whether it is blended.
    pub(super) fn runs_across(
        &self,
        left: i32,
        y: i32,
        width: usize,
    ) -> impl Iterator<Item = (usize, &[u8], bool)> {
        self.row(y).iter().filter_map(move |run| {
            let (start, hidden) = ((run.x - left).max(0) as usize, (left - run.x).max(0) as usize);
            let colours = self.colours[run.start as usize..][..run.len.into()].get(hidden..)?;
            Some((start, &colours[..colours.len().min(width.checked_sub(start)?)], run.blend))
        })
    }
}
