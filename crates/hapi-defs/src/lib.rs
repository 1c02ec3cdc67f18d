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
//! [`Definitions`] is the game as its loaders leave it, and every report is a query on it. Each
//! owns its data, so it can be kept or sent to another thread. [`Fix`], [`Lift`] and
//! [`flatten_playable`] write files.

mod action;
mod check;
mod choice;
mod clash_advice;
mod code;
mod comparison;
mod error;
mod finding;
mod fix;
mod folders;
mod grep;
mod kind;
mod lift;
mod model;
mod naming;
pub mod picture;
mod place;
mod playable;
mod presence;
mod reference;
mod rewrite;
mod shareable;
mod subject;
mod trial;
mod words;

pub use hapi_archive::Name;
/// The formats of the game's files.
pub use hapi_formats as formats;
pub use hapi_formats::{tdf, tnt};
/// The layer below: a mounted game folder.
pub use hapi_vfs as vfs;

pub use action::{Action, Remedy};
pub use check::{Check, FailOn, Loaded, Selection};
pub use choice::UnknownName;
pub use code::{Code, Severity};
#[cfg(feature = "serde")]
pub use comparison::Opened;
pub use comparison::{
    Change, Comparison, FieldChange, MAX_MANIFEST_LEN, Manifest, ManifestFault, Mismatch, Operand,
    Target,
};
pub use error::{Error, Result};
pub use finding::{Finding, Stops};
pub use fix::{
    ClashingButton, ClashingWeapon, EarlierFix, Fix, MovedButton, Obstacle, Renumbered, Unfixed,
};
pub use grep::{Grep, MAX_MATCHING_LINES, MatchingFile, MatchingLine};
pub use kind::Kind;
pub use lift::{Carried, GivenButton, Lack, LeftBehind, Lift, LiftOptions, Omission};
pub use model::{
    Absent, Area, Button, Claim, Definition, Definitions, Displaced, Download, MAX_ASSET_NAMES,
    MAX_FIELDS, MAX_RECORDS, MAX_TOTAL_TEXT, Menu, Page, Reason, Slot, Text, Value, values,
};
pub use place::{Location, Place};
pub use playable::{Playable, Unplayable, flatten_playable};
pub use presence::{ensure_game, has_base_game, is_work_folder};
pub use reference::{Defect, Need, Needs, Reference, Resolution, UsedBy, User};
pub use subject::{Category, Subject};
