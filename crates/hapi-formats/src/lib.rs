//! The files inside Total Annihilation's archives: bytes in, values or pixels out.
//!
//! Nothing here opens a file or knows of a game folder.

pub mod draw;
pub mod gaf;
mod image;
pub mod model;
pub mod ota;
mod palette;
pub mod pcx;
mod record;
pub mod tdf;
mod text;
pub mod tnt;

pub use image::Image;
pub use palette::{Palette, PaletteError};
pub use text::excerpt;
