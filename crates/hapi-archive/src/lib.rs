//! One HAPI archive (`.hpi`, `.ufo`, `.ccx`, `.gp3`, `.kmp`): read, verify, extract and write it.
//!
//! An [`Archive`] of either version and a host [`Folder`] both present their contents as a
//! [`Tree`] of [`Entry`] handles. [`verify`], [`Extraction`] and [`Writer`] take entries from any
//! tree. To see a whole game folder as the game does, use `hapi-vfs`. The few public items that
//! these pages hide are there for the crates above this one, and may change in any release.
//!
//! ```
//! use hapi_archive::{Archive, Game, WriteOptions, Writer};
//!
//! let mut writer = Writer::new();
//! writer.add_bytes("units/ARMCOM.fbi", b"[UNITINFO] {}".to_vec())?;
//! let archive = Archive::from_bytes(writer.to_vec(&WriteOptions::default())?)?;
//!
//! assert_eq!(archive.tree().read(r"UNITS\armcom.FBI")?, b"[UNITINFO] {}");
//! assert!(archive.verdict(Game::TotalAnnihilation).is_mountable());
//! # Ok::<(), hapi_archive::Error>(())
//! ```

mod archive;
mod content;
mod entry;
mod error;
mod extension;
mod extract;
mod folder;
mod foreign;
mod format;
mod info;
mod limits;
mod name;
mod name_tree;
mod parallel;
mod parse;
mod path;
mod pattern;
mod progress;
mod reader;
mod remedy;
mod save;
mod source;
mod staging;
mod trailer;
mod tree;
mod verdict;
mod verify;
pub mod words;
mod work_folder;
mod write;

pub use hapi_codec::{Effort, FileChecksum, Key, ZlibQuirk};

pub use archive::{Archive, OpenOptions};
pub use entry::{Entry, Visibility};
pub use error::{Damage, DirectoryFault, Error, ErrorKind, Result};
pub use extension::Extension;
pub use extract::{ExtractOptions, ExtractReport, Extraction};
pub use folder::{Folder, FolderItem};
pub use foreign::Foreign;
pub use format::{Header, Method, Version};
pub use info::{GameMount, Info, Listing, Member};
pub use limits::{Limit, Limits};
pub use name::Name;
pub use path::{GamePath, PathHash, decode_text, encode_text};
pub use pattern::{Filter, Pattern};
pub use progress::Progress;
pub use reader::Reader;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use remedy::serialize_path;
pub use remedy::{Action, Remedy};
pub use save::{Existing, save_bytes, save_with};
pub use source::Access;
pub use trailer::Trailer;
pub use tree::Tree;
pub use verdict::{Game, Refusal, Verdict};
pub use verify::{Verification, verify};
pub use work_folder::{LeftOut, WorkFolder, WorkOptions};
pub use write::{Dates, WriteOptions, WriteReport, WriteWarning, Writer};
