//! Fills polygons, keeping the nearest surface at each pixel.

use std::sync::Arc;

use crate::draw::error::DrawError;
use crate::draw::rect::Rect;
use crate::gaf::Frame;

/// Where the corners of a textured quad are in its picture.
const TEXTURE_CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// A picture for the faces of models. It has no transparent pixels.
#[derive(Clone, Debug)]
pub struct Texture {
    size: [usize; 2],
    pixels: Vec<u8>,
}

impl Texture {
    /// The pixels of a frame, with its key as a colour like any other.
    pub fn of(frame: &Frame<'_>) -> Texture {
        let size @ [width, height] = [frame.width, frame.height].map(|side| side.max(1).into());
        let mut pixels = vec![frame.key; width * height];
        frame.for_each_run(|x, y, run| {
            pixels
                .iter_mut()
                .skip(y * width + x)
                .zip(run)
                .for_each(|(pixel, &colour)| *pixel = colour);
        });
        Texture { size, pixels }
    }

    fn at(&self, across: f32, down: f32) -> u8 {
        let [width, height] = self.size;
        let pixel = |part: f32, side: usize| ((part * side as f32) as usize).min(side - 1);
        self.pixels[pixel(down, height) * width + pixel(across, width)]
    }
}

#[derive(Clone, Debug)]
pub(super) enum Fill {
    Flat(u8),
    Texture(Arc<Texture>),
    UnknownTexture,
}

/// Once it is projected, a corner is its x, its y, and how near it is to the viewer.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub corners: Vec<[f32; 3]>,
    pub fill: Fill,
}

impl Polygon {
    /// A vector at right angles to it, which points at the viewer if it is clockwise.
    pub fn normal(&self) -> [f32; 3] {
        let turn = |a: usize, b: usize| {
            let edges = self.edges().map(|(from, to)| (self.corners[from], self.corners[to]));
            edges.map(|(from, to)| (from[a] - to[a]) * (from[b] + to[b])).sum()
        };
        [turn(1, 2), turn(2, 0), turn(0, 1)]
    }

    pub fn is_clockwise(&self) -> bool {
        self.normal()[2] > 0.0
    }

    /// About how many steps it takes to fill.
    pub fn effort(&self) -> u64 {
        let area = self.area();
        area.pixels() + (u64::from(area.height) + 1) * self.corners.len() as u64
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let count = self.corners.len();
        (0..count).map(move |from| (from, (from + 1) % count))
    }

    /// The pixels whose centres it may cover.
    fn area(&self) -> Rect {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| extent(&self.corners, axis));
        Rect::between([left, top].map(first_pixel_from), [right, bottom].map(first_pixel_from))
    }

    /// The leftmost and rightmost points at which its edges cross the level `y`. Each is an x, a
    /// nearness and a place in the texture.
    fn span(&self, y: f32) -> Option<[[f32; 4]; 2]> {
        let point = |number: usize| {
            let ([x, _, nearness], [across, down]) =
                (self.corners[number], TEXTURE_CORNERS[number % 4]);
            [x, nearness, across, down]
        };
        let crossings = self.edges().filter_map(|(from, to)| {
            let (start, end) = (self.corners[from][1], self.corners[to][1]);
            let crosses = (start <= y) != (end <= y);
            crosses.then(|| [mix(point(from), point(to), (y - start) / (end - start)); 2])
        });
        crossings.reduce(|[left, right], [next, _]| {
            [
                if next[0] < left[0] { next } else { left },
                if next[0] > right[0] { next } else { right },
            ]
        })
    }
}

/// The least and the greatest value of `points` along an axis.
pub(super) fn extent<'a>(
    points: impl IntoIterator<Item = &'a [f32; 3]>,
    axis: usize,
) -> (f32, f32) {
    let widen = |(least, most): (f32, f32), point: &[f32; 3]| {
        (least.min(point[axis]), most.max(point[axis]))
    };
    points.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
}

/// The first pixel whose centre is not before `position`.
fn first_pixel_from(position: f32) -> i32 {
    // No map reaches this far, and sums of such numbers cannot overflow.
    const FARTHEST: f32 = 1e6;
    (position - 0.5).ceil().clamp(-FARTHEST, FARTHEST) as i32
}

fn mix(from: [f32; 4], to: [f32; 4], part: f32) -> [f32; 4] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * part)
}

/// The surface that is seen at one pixel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub nearness: f32,
    /// The position of its polygon among those that were drawn.
    pub polygon: u32,
    /// `None` where the texture is unknown.
    pub colour: Option<u8>,
}

pub(super) struct Raster {
    area: Rect,
    samples: Vec<Option<Sample>>,
}

impl Raster {
    /// Draws `polygons` on a raster that is just large enough.
    pub fn around(polygons: &[Polygon]) -> Result<Raster, DrawError> {
        let area = DrawError::check_size(Rect::around(polygons.iter().map(Polygon::area)))?;
        DrawError::check_pixels(polygons.iter().map(Polygon::effort))?;
        let mut raster = Raster { area, samples: vec![None; area.pixels() as usize] };
        polygons.iter().zip(0..).for_each(|(polygon, number)| raster.fill(polygon, number));
        Ok(raster)
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn sample(&self, x: i32, y: i32) -> Option<Sample> {
        let area = self.area;
        let is_inside = (area.x..area.right()).contains(&x) && (area.y..area.bottom()).contains(&y);
        if is_inside { self.samples[self.position(x, y)] } else { None }
    }

    fn position(&self, x: i32, y: i32) -> usize {
        (y - self.area.y) as usize * self.area.width as usize + (x - self.area.x) as usize
    }

    fn fill(&mut self, polygon: &Polygon, number: u32) {
        let area = polygon.area().within(self.area);
        for y in area.y..area.bottom() {
            let Some([left, right]) = polygon.span(y as f32 + 0.5) else { continue };
            for x in
                first_pixel_from(left[0]).max(area.x)..first_pixel_from(right[0]).min(area.right())
            {
                let part = (x as f32 + 0.5 - left[0]) / (right[0] - left[0]);
                let [_, nearness, across, down] = mix(left, right, part);
                let position = self.position(x, y);
                if self.samples[position].is_none_or(|seen| nearness >= seen.nearness) {
                    let colour = match &polygon.fill {
                        Fill::Flat(colour) => Some(*colour),
                        Fill::Texture(texture) => Some(texture.at(across, down)),
                        Fill::UnknownTexture => None,
                    };
                    self.samples[position] = Some(Sample { nearness, polygon: number, colour });
                }
            }
        }
    }
}
