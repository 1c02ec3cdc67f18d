//! What Total Annihilation's loaders make of a game folder: definitions and findings.
//!
//! ```
//! use hapi_defs::vfs::Vfs;
//! use hapi_defs::{Check, Code, Definitions, Kind};
//!
//! # let game_folder = hapi_testkit::TestFolder::new();
//! # game_folder.archive("mod.ufo", &[("weapons/mine.tdf", "[ZAP] { ID=7; }")]);
//! # game_folder.archive("totala1.hpi", &[("weapons/lasers.tdf", "[LASER] { ID=7; }")]);
//! let vfs = Vfs::mount(&game_folder)?;
//! let definitions = Definitions::load(&vfs, &())?;
//! let laser = definitions.get(Kind::Weapons, "laser").unwrap();
//! assert_eq!(laser.displaced[0].name, "ZAP");
//! assert_eq!(Check::run(&vfs, &())?.findings[0].code, Code::WeaponIdClash);
//! # Ok::<(), hapi_defs::Error>(())
//! ```
//!
//! Every report owns its data, so it can be kept beside the mount or sent to another thread.
//! [`Fix`] and [`flatten_playable`] write files, and [`tdf`] and [`tnt`] read plain bytes.

mod action;
mod check;
mod code;
mod comparison;
mod definitions;
mod error;
mod finding;
mod fix;
mod load;
mod name;
mod playable;
mod presence;
mod words;

pub use hapi_formats::{tdf, tnt};
/// The layer below: a mounted game folder.
pub use hapi_vfs as vfs;

pub use action::{Action, Remedy};
pub use check::{Check, Loaded, MAX_MAP_FEATURES};
pub use code::{Code, Severity, UnknownName};
pub use comparison::{Change, Comparison, Target};
pub use definitions::{Definition, Definitions, Displaced, Kind, Reason};
pub use error::{Error, Result};
pub use finding::Finding;
pub use fix::{ClashingWeapon, Fix, Obstacle, Renumbered, Unfixed};
pub use load::{MAX_RECORDS, MAX_TOTAL_TEXT};
pub use playable::{Playable, Unplayable, flatten_playable};
