//! A Total Annihilation or TA: Kingdoms game folder, mounted as the game mounts it.
//!
//! ```
//! # let game_folder = hapi_testkit::demo();
//! let vfs = hapi_vfs::Vfs::mount(&game_folder)?;
//! let commander = vfs.read_to_string("units/ARMCOM.fbi")?;
//! assert!(commander.starts_with("[UNITINFO]"));
//! # Ok::<(), hapi_vfs::Error>(())
//! ```
//!
//! [`Vfs`] reads like [`std::fs`]. [`Vfs::file`] also tells where a file comes from and what it
//! overrides, [`Builder`] stacks further layers, and [`LiveVfs`] follows changes on disk.
//!
//! The `serde` feature implements `Serialize` for paths, [`DirEntry`] and every [`report`].

mod access;
mod action;
mod arrange;
mod builder;
mod candidate;
mod content;
mod date;
mod detect;
mod dispute;
mod error;
mod file;
mod flatten;
mod index;
mod inventory;
mod language;
mod listing;
mod live;
mod locate;
mod metadata;
mod owned;
mod package;
mod plan;
mod precedence;
mod profile;
mod recipe;
pub mod report;
mod rules;
mod scan;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod skip;
mod skip_reason;
mod skip_remedy;
mod source;
mod standing;
mod stray;
mod variation;
mod vfs;

/// The layer below: single archives, and the writer.
pub use hapi_archive as archive;
pub use hapi_archive::{
    Access, Archive, Filter, Game, GamePath, Limit, Limits, Pattern, Progress, Reader,
};

pub use action::{Action, Remedy};
pub use builder::Builder;
pub use date::Date;
pub use dispute::{Dispute, OrderInForce, Pick};
pub use error::{Error, Result};
pub use file::File;
pub use flatten::FlattenOptions;
pub use index::FileId;
pub use language::{Language, LanguageError};
pub use listing::{Depth, DirEntry};
pub use live::{Latest, LiveVfs};
pub use locate::{game_folder_of, holds_archives};
pub use metadata::Metadata;
pub use owned::OwnedFile;
pub use plan::Group;
pub use precedence::Precedence;
#[cfg(feature = "serde")]
pub use profile::ProfileError;
pub use profile::{Folders, Profile};
pub use rules::{Basis, Order, Rules};
pub use skip::Skipped;
pub use skip_reason::SkipReason;
pub use source::{Origin, Source, SourceId};
pub use standing::Standing;
pub use variation::Variation;
pub use vfs::Vfs;
