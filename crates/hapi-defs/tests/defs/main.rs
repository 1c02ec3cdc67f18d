//! Each loader rule and finding code, with a near miss.

mod archives;
mod comparison;
mod features;
mod fix;
mod game;
mod grep;
mod lift;
#[cfg(feature = "serde")]
mod manifest;
mod maps;
mod menus;
mod model;
mod placement;
mod playable;
mod preflight;
mod profiles;
mod real;
mod references;
mod tables;
mod text;
mod units;
mod upkeep;
mod weapons;
mod xubor;
