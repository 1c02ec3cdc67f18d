//! Draws a map: its ground, its features and its starts.

mod bands;
mod feature;
mod marks;
mod placing;
mod scene;
mod shot;
mod view;

pub use feature::{Art, Feature};
pub use placing::{MAX_MODELS, Placement, place};
pub use scene::{Scene, Tally};
pub use view::View;
