//! Draws a model: as the game does, or as a portrait.

mod portrait;
mod raster;

use std::sync::Arc;

pub use raster::Texture;
use raster::{Fill, Polygon, Raster};

use super::error::DrawError;
use super::sprite::Sprite;
use crate::Palette;
use crate::model::{Face, Model, Piece, UNITS_PER_PIXEL};

/// What the game fills a face with when it has no texture of that name.
const UNKNOWN_TEXTURE_COLOUR: u8 = 0xD1;
const SHADOW_COLOUR: u8 = 0;
/// How many pixels to the right of a model its shadow starts.
const SHADOW_SHIFT: f32 = 5.0;
/// How much blue the water adds to a colour, after halving it.
const WATER_BLUE: u8 = 50;

/// A model with its pieces put together and its textures found.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Each corner is east, up and south of the model's origin, in pixels.
    polygons: Vec<Polygon>,
}

impl Figure {
    /// Keeps the faces that the game draws. `texture` is asked once for each name.
    pub fn new(model: &Model, texture: impl FnMut(&str) -> Option<Arc<Texture>>) -> Figure {
        let textures: Vec<_> = model.texture_names().map(texture).collect();
        let mut origins: Vec<[f32; 3]> = Vec::new();
        let mut polygons = Vec::new();
        for piece in model.pieces() {
            let origin =
                moved(piece.parent.map_or([0.0; 3], |parent| origins[parent]), piece.offset);
            origins.push(origin);
            let faces = piece.faces.iter().enumerate();
            for (_, face) in faces.filter(|&(number, _)| Some(number) != piece.selection_plate) {
                let Some(fill) = fill_of(piece, face, &textures) else { continue };
                let corner = |&number: &u16| moved(origin, piece.vertices[usize::from(number)]);
                polygons.push(Polygon { corners: face.corners.iter().map(corner).collect(), fill });
            }
        }
        Figure { polygons }
    }

    /// It as the game draws it, unrotated. What is less than `water` pixels above its origin is
    /// tinted, and `None` is dry land.
    pub fn sprite(&self, water: Option<u8>, palette: &Palette) -> Result<Sprite, DrawError> {
        let seen: Vec<_> = self.projected(as_seen).filter(Polygon::is_clockwise).collect();
        let raster = Raster::around(&seen)?;
        let mut tints = [None; 256];
        let mut tinted = |index: u8| {
            let [red, green, blue] = palette.colour(index).map(|channel| channel / 2);
            *tints[usize::from(index)]
                .get_or_insert_with(|| palette.nearest([red, green, blue + WATER_BLUE]))
        };
        Ok(Sprite::from_fn(raster.area(), |x, y| {
            let sample = raster.sample(x, y)?;
            let colour = sample.colour.unwrap_or(UNKNOWN_TEXTURE_COLOUR);
            let is_submerged = water.is_some_and(|level| sample.nearness < level.into());
            Some(if is_submerged { tinted(colour) } else { colour })
        }))
    }

    /// The shadow that it casts in the game.
    pub fn shadow(&self) -> Result<Sprite, DrawError> {
        let raster = Raster::around(&self.projected(as_cast).collect::<Vec<_>>())?;
        Ok(Sprite::from_fn(raster.area(), |x, y| raster.sample(x, y).map(|_| SHADOW_COLOUR))
            .blended())
    }

    /// About how many pixels are painted for its sprite and its shadow.
    pub(super) fn effort(&self) -> u64 {
        let polygons = self.projected(as_seen).chain(self.projected(as_cast));
        polygons.map(|polygon| polygon.effort()).fold(0, u64::saturating_add)
    }

    fn projected(&self, project: impl Fn([f32; 3]) -> [f32; 3]) -> impl Iterator<Item = Polygon> {
        self.polygons.iter().map(move |polygon| Polygon {
            corners: polygon.corners.iter().copied().map(&project).collect(),
            fill: polygon.fill.clone(),
        })
    }
}

/// Where the game shows a point. The higher of two surfaces is the nearer.
fn as_seen([east, up, south]: [f32; 3]) -> [f32; 3] {
    [east, south - up / 2.0, up]
}

/// Where the shadow of a point falls.
fn as_cast([east, up, south]: [f32; 3]) -> [f32; 3] {
    [east + up / 4.0 + SHADOW_SHIFT, south - up / 4.0, up]
}

/// The point that a model's `offset` leads to. The model's X runs west.
fn moved([east, up, south]: [f32; 3], offset: [i32; 3]) -> [f32; 3] {
    let [x, y, z] = offset.map(|units| units as f32 / UNITS_PER_PIXEL as f32);
    [east - x, up + y, south + z]
}

/// What the game fills `face` with, or `None` if it leaves the face out.
fn fill_of(piece: &Piece, face: &Face, textures: &[Option<Arc<Texture>>]) -> Option<Fill> {
    if face.corners.len() < 3 || !piece.has_corners_of(face) {
        return None;
    }
    if let Some(colour) = face.colour {
        return Some(Fill::Flat(colour));
    }
    match &textures[face.texture?] {
        None => Some(Fill::UnknownTexture),
        Some(texture) => (face.corners.len() == 4).then(|| Fill::Texture(Arc::clone(texture))),
    }
}
