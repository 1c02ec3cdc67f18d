//! `kbot gaf`, `kbot tnt` and `kbot 3do`: sprites, maps and models.

pub mod gaf;
mod game;
pub mod model;
mod output;
pub mod tnt;
