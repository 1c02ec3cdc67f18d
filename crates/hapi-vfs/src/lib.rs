//! A Total Annihilation or TA: Kingdoms game folder, mounted as the game mounts it.
//!
//! ```
//! # let game_folder = tempfile::tempdir()?;
//! # let mut writer = hapi_vfs::archive::Writer::new();
//! # writer.add_bytes("units/armcom.fbi", "[UNITINFO] {}")?;
//! # writer.save(game_folder.path().join("totala1.hpi"), &Default::default(), &())?;
//! let vfs = hapi_vfs::Vfs::mount(&game_folder)?;
//! let commander = vfs.read_to_string("units/ARMCOM.fbi")?;
//! assert!(commander.starts_with("[UNITINFO]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Vfs`] reads like [`std::fs`]. [`Vfs::file`] also tells where a file comes from and what it
//! overrides, [`Builder`] stacks further layers, and [`LiveVfs`] follows changes on disk.

mod builder;
mod error;
mod file;
mod flatten;
mod index;
mod inventory;
mod listing;
mod live;
mod plan;
mod profile;
pub mod report;
mod rules;
mod skip;
mod source;
mod vfs;

/// The layer below: single archives, and the writer.
pub use hapi_archive as archive;
pub use hapi_archive::{
    Access, Archive, Filter, Game, GamePath, Limit, Limits, Pattern, Progress, Reader,
};

pub use builder::Builder;
pub use error::{Error, Result};
pub use file::File;
pub use flatten::FlattenOptions;
pub use listing::{Depth, DirEntry};
pub use live::LiveVfs;
pub use plan::Group;
pub use profile::{Folders, Profile};
pub use rules::{Basis, Order, Rules};
pub use skip::{SkipReason, Skipped};
pub use source::{Origin, Source};
pub use vfs::Vfs;
