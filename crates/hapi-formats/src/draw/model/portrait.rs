//! A lit picture of a model from its front and side, for people to know it by.

use super::Figure;
use super::raster::{Polygon, Raster, extent};
use crate::Palette;
use crate::draw::error::{DrawError, MAX_SIDE};
use crate::draw::rect::Rect;
use crate::image::{Channels, Image};

/// How far the model is turned from facing north, and how steeply it is looked down on.
const TURN_DEGREES: f32 = 215.0;
const PITCH_DEGREES: f32 = 32.0;
/// The part of the picture's side that the model spans.
const FILL: f32 = 0.92;
/// Each pixel is the average of this many samples across and down, which smooths the edges.
const SAMPLES: i32 = 2;
/// The direction of the light, from the upper left of the viewer.
const LIGHT: [f32; 3] = [-0.42, -0.72, 0.55];
const AMBIENT_LIGHT: f32 = 0.55;
const DIRECT_LIGHT: f32 = 0.7;
/// A mod on its own lacks the game's textures, and its shapes are easier to see in plain grey.
const UNKNOWN_TEXTURE: [u8; 3] = [158, 163, 170];

impl Figure {
    /// A three-quarter view on a transparent square of `side` pixels.
    pub fn portrait(&self, side: u32, palette: &Palette) -> Result<Image, DrawError> {
        let frame = DrawError::check_size(Rect::of_size((side, side)))?;
        let samples = if side <= MAX_SIDE / SAMPLES as u32 { SAMPLES } else { 1 };
        let polygons = self.facing_the_viewer(side as f32 * samples as f32);
        let raster = Raster::around(&polygons)?;
        let brightness: Vec<f32> = polygons.iter().map(brightness).collect();

        let pixel = |x: i32, y: i32| {
            let (mut sum, mut covered) = ([0.0; 3], 0.0);
            let points = (0..samples * samples)
                .map(|n| (x * samples + n % samples, y * samples + n / samples));
            for sample in points.filter_map(|(x, y)| raster.sample(x, y)) {
                let colour = sample.colour.map_or(UNKNOWN_TEXTURE, |index| palette.colour(index));
                let light = brightness[sample.polygon as usize];
                sum = std::array::from_fn(|channel| {
                    sum[channel] + f32::from(colour[channel]) * light
                });
                covered += 1.0;
            }
            let [red, green, blue] = sum.map(|sum| (sum / f32::max(covered, 1.0)) as u8);
            [red, green, blue, (255.0 * covered / (samples * samples) as f32) as u8]
        };
        let mut pixels = Vec::with_capacity(frame.pixels() as usize);
        for y in 0..frame.bottom() {
            pixels.extend((0..frame.right()).map(|x| pixel(x, y)));
        }
        Ok(Image::new(frame.size(), Channels::Rgba, pixels.into_flattened()))
    }

    /// The faces that can be seen, fitted to the middle of a square.
    fn facing_the_viewer(&self, side: f32) -> Vec<Polygon> {
        let (turn_sine, turn_cosine) = TURN_DEGREES.to_radians().sin_cos();
        let (pitch_sine, pitch_cosine) = PITCH_DEGREES.to_radians().sin_cos();
        let turned = self.projected(|[east, up, south]| {
            let right = east * turn_cosine - south * turn_sine;
            let forward = east * turn_sine + south * turn_cosine;
            [
                right,
                forward * pitch_sine - up * pitch_cosine,
                forward * pitch_cosine + up * pitch_sine,
            ]
        });
        let mut polygons: Vec<Polygon> = turned.filter(Polygon::is_clockwise).collect();

        let extents =
            [0, 1, 2].map(|axis| extent(polygons.iter().flat_map(|it| &it.corners), axis));
        let [width, height, _] = extents.map(|(least, most)| most - least);
        let scale = FILL * side / width.max(height);
        for corner in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners) {
            for (value, (least, most)) in corner.iter_mut().zip(extents) {
                *value = (*value - least.midpoint(most)) * scale + side / 2.0;
            }
        }
        polygons
    }
}

fn brightness(polygon: &Polygon) -> f32 {
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let normal = polygon.normal();
    AMBIENT_LIGHT + DIRECT_LIGHT * (dot(normal, LIGHT) / dot(normal, normal).sqrt()).max(0.0)
}
