//! What the drawing needs to know of a kind of feature.

use crate::draw::{Figure, Sprite};
use crate::tdf::Section;

/// Features lower than this are drawn first, so that all the others cover them.
const LOWEST_UPRIGHT: i32 = 10;
/// All the sprites of a map are held at once, so a pixel of one counts for more than painting it.
const HELD_PIXEL_WEIGHT: u64 = 16;

/// The rules by which a kind of feature is placed. The default stands for one with no definition,
/// which takes no room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// How many cells it takes, across and down.
    pub footprint: (u32, u32),
    /// Whether it is drawn after the features that lie flat.
    pub is_upright: bool,
    /// Whether it keeps its place when another is put on it.
    pub is_indestructible: bool,
    /// Whether its definition names a model, and not a sprite.
    pub is_model: bool,
}

impl Feature {
    /// Reads a definition.
    pub fn of(section: Section<'_>) -> Feature {
        let keys = ["footprintx", "footprintz", "height", "indestructible"];
        let [across, down, height, indestructible] =
            section.fields_named(keys).map(|field| field.map_or(0, |field| field.int()));
        let cells = |count: i32| count.clamp(0, i16::MAX.into()) as u32;
        Feature {
            footprint: (cells(across), cells(down)),
            is_upright: height >= LOWEST_UPRIGHT,
            is_indestructible: indestructible != 0,
            is_model: section.field("object").is_some(),
        }
    }
}

/// What a kind of feature looks like.
#[derive(Clone, Debug)]
pub enum Art {
    /// A flat picture.
    Sprite {
        /// The feature itself.
        body: Sprite,
        /// What is drawn just before it, at the same point.
        shadow: Option<Sprite>,
    },
    /// A model.
    Model(Figure),
}

impl Art {
    /// What it counts for against [`MAX_PIXELS`](crate::draw::MAX_PIXELS).
    pub(super) fn effort(&self) -> u64 {
        match self {
            Art::Sprite { body, shadow } => {
                let effort = |it: &Sprite| HELD_PIXEL_WEIGHT * it.painted() + it.area().pixels();
                effort(body) + shadow.as_ref().map_or(0, effort)
            }
            Art::Model(figure) => figure.effort(),
        }
    }
}
