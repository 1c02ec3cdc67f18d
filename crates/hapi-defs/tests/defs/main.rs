//! Each loader rule and finding code, with a near miss.

mod archives;
mod comparison;
mod features;
mod fix;
mod game;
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
mod weapons;
