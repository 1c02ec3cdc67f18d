//! Draws sprites, models and maps by the game's rules.

mod animation;
mod error;
mod map;
mod model;
mod rect;
mod sprite;

pub use animation::{Animation, AnimationFormat};
pub use error::{DrawError, MAX_PIXELS, MAX_SIDE};
pub use map::{Art, Feature, MAX_MODELS, Placement, Scene, Tally, View, place};
pub use model::{Figure, Texture};
pub use rect::Rect;
pub use sprite::Sprite;
