//! TNT files: the terrain of a map.
//!
//! A *cell* is 16 pixels square, and has a height and perhaps a feature. A *tile* is a picture
//! 32 pixels square.

mod error;
mod header;
mod layout;
mod minimap;
mod terrain;

use std::io::{Read, Seek};

pub use error::{MAX_FEATURES, MAX_SIDE, Part, TerrainError};
use header::Header;
pub use layout::Layout;
pub use minimap::Minimap;
pub use terrain::Terrain;

/// The side of a cell, in pixels.
pub const CELL_SIDE: u32 = 16;

/// The side of a tile, in pixels.
pub const TILE_SIDE: u32 = 32;

/// The names of the features that a `.tnt` file uses. Only its header and that table are read.
///
/// ```
/// use hapi_formats::tnt::feature_names;
///
/// let mut terrain = [0x2000_u32, 0, 0, 0, 0, 0, 0, 1, 36, 0].map(u32::to_le_bytes).concat();
/// terrain.extend(b"Tree1".iter().chain(&[0; 123]));
/// assert_eq!(feature_names(std::io::Cursor::new(terrain))?, ["Tree1"]);
/// # Ok::<(), hapi_formats::tnt::TerrainError>(())
/// ```
pub fn feature_names(mut terrain: impl Read + Seek) -> Result<Vec<String>, TerrainError> {
    let header = Header::read(&mut terrain)?;
    Ok(header::names_in(&header.feature_names().read(&mut terrain)?))
}
