//! The files inside Total Annihilation's archives: bytes in, values or pixels out.
//!
//! Nothing here opens a file or knows of a game folder.

pub mod gaf;
pub mod model;
pub mod ota;
mod record;
pub mod tdf;
mod text;
pub mod tnt;

pub use text::excerpt;
