//! Turns a scene into rows of pixels, at full size or reduced.

use std::io::Write;

use super::bands::{self, Rows};
use super::marks;
use super::scene::Scene;
use crate::draw::{DrawError, Rect, Sprite};

/// A pixel of a reduced picture is the average of at most this many samples across and down.
const MOST_SAMPLES: u32 = 3;
/// A start's marker grows by its least size for each this many pixels of the picture's side.
const PIXELS_PER_ZOOM: u32 = 600;
const MOST_ZOOM: u32 = 8;

impl Scene<'_> {
    /// Writes a PNG file, drawn in bands on all cores, and returns its width and height.
    ///
    /// At full size it has the scene's palette, and reduced it is true colour.
    pub fn write_png(&self, out: impl Write) -> Result<(u32, u32), DrawError> {
        let (framing, size) = (self.framing, self.framing.size());
        let zoom = (framing.side / PIXELS_PER_ZOOM + 1).min(MOST_ZOOM) as i32;
        let marker = |&(number, point): &(u32, [i32; 2])| {
            (marks::start_marker(number, zoom, self.palette), framing.locate(point))
        };
        let markers = self.starts.iter().map(marker).collect();
        let shot = Shot { scene: self, source: framing.source, markers };
        if framing.reduction() == 1 {
            bands::write_png(size, &shot, out)?;
        } else {
            bands::write_png(size, &Reduced::new(shot, size), out)?;
        }
        Ok(size)
    }
}

/// A part of a scene at full size.
struct Shot<'a> {
    scene: &'a Scene<'a>,
    source: Rect,
    /// These are drawn after any reduction, so that they stay legible.
    markers: Vec<(Sprite, [i32; 2])>,
}

impl Rows for Shot<'_> {
    fn palette(&self) -> Option<&[u8]> {
        Some(self.scene.palette.colours().as_flattened())
    }

    fn paint(&self, y: u32, row: &mut [u8]) {
        self.scene.paint_row(self.source.x, self.source.y + y as i32, row);
        for (marker, point) in &self.markers {
            marker.paint_row(-point[0], y as i32 - point[1], row, self.scene.palette);
        }
    }
}

/// A part of a scene made smaller. Only the rows that are sampled are ever painted.
struct Reduced<'a> {
    shot: Shot<'a>,
    samples: u32,
    /// Where the samples are in the shot, `samples` for each column and for each row.
    columns: Vec<u32>,
    rows: Vec<u32>,
    /// Each colour with 16 bits for a channel, so that one addition sums all three.
    colours: [u64; 256],
}

impl<'a> Reduced<'a> {
    fn new(shot: Shot<'a>, (width, height): (u32, u32)) -> Reduced<'a> {
        let samples = shot.scene.framing.reduction().min(MOST_SAMPLES);
        let spread = |length: u32, pixels: u32| {
            let count = u64::from(pixels * samples);
            (0..count).map(|n| ((2 * n + 1) * u64::from(length) / (2 * count)) as u32).collect()
        };
        let widen =
            |[red, green, blue]: [u8; 3]| u64::from_le_bytes([red, 0, green, 0, blue, 0, 0, 0]);
        Reduced {
            samples,
            columns: spread(shot.source.width, width),
            rows: spread(shot.source.height, height),
            colours: shot.scene.palette.colours().map(widen),
            shot,
        }
    }
}

impl Rows for Reduced<'_> {
    fn palette(&self) -> Option<&[u8]> {
        None
    }

    fn paint(&self, y: u32, row: &mut [u8]) {
        let Shot { scene, source, markers } = &self.shot;
        let (pixels, _) = row.as_chunks_mut::<3>();
        let samples = self.samples as usize;
        let mut line = vec![0; source.width as usize];
        let mut sums = vec![0_u64; self.columns.len()];
        for &sampled in &self.rows[y as usize * samples..][..samples] {
            scene.paint_row(source.x, source.y + sampled as i32, &mut line);
            for (sum, &x) in sums.iter_mut().zip(&self.columns) {
                *sum += self.colours[usize::from(line[x as usize])];
            }
        }
        // Multiplying by this and dropping 16 bits divides by the number of samples.
        let share = (1_u32 << 16).div_ceil(self.samples.pow(2));
        for (pixel, sums) in pixels.iter_mut().zip(sums.chunks_exact(samples)) {
            let sum: u64 = sums.iter().sum();
            *pixel =
                [0, 16, 32].map(|shift| ((u32::from((sum >> shift) as u16) * share) >> 16) as u8);
        }

        for (marker, point) in markers {
            for (start, colours, _) in
                marker.runs_across(-point[0], y as i32 - point[1], pixels.len())
            {
                for (pixel, &colour) in pixels[start..].iter_mut().zip(colours) {
                    *pixel = scene.palette.colour(colour);
                }
            }
        }
    }
}
