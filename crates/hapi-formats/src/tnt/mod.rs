//! TNT files: the terrain of a map.
//!
//! A *cell* is 16 pixels square, and has a height and perhaps a feature. A *tile* is a picture
//! 32 pixels square.

mod error;
mod header;
mod layout;
mod minimap;
mod terrain;

pub use error::{MAX_FEATURES, MAX_SIDE, Part, TerrainError};
pub use header::{feature_names, ignores_ota_features};
pub use layout::Layout;
pub use minimap::Minimap;
pub use terrain::Terrain;

/// The side of a cell, in pixels.
pub const CELL_SIDE: u32 = 16;

/// The side of a tile, in pixels.
pub const TILE_SIDE: u32 = 32;
