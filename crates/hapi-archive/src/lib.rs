//! One HAPI archive (`.hpi`, `.ufo`, `.ccx`, `.gp3`, `.kmp`): read, verify, extract and write it.
//!
//! An [`Archive`] of either version and a host [`Folder`] both present their contents as a
//! [`Tree`] of [`Entry`] handles. [`verify`], [`Extraction`] and [`Writer`] take entries from any
//! tree. To see a whole game folder as the game does, use `hapi-vfs`. The few public items that
//! these pages hide are there for the crates above this one, and may change in any release.
//!
//! Writing archives needs the `write` feature, which is on by default.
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

mod error;
mod game;
mod host;
mod layout;
mod limits;
mod path;
mod progress;
mod read;
mod remedy;
mod source;
mod tree;
pub mod words;
#[cfg(feature = "write")]
mod write;

pub use hapi_codec::{Effort, FileChecksum, Key, ZlibQuirk};

pub use error::{Damage, DirectoryFault, Error, ErrorKind, PackFault, Result, TargetFault};
pub use game::Game;
pub use host::extract::{ExtractOptions, ExtractReport, Extraction};
pub use host::folder::{Folder, FolderItem};
pub use host::replace::rename;
pub use host::save::{Existing, save_bytes, save_with};
pub use host::work_folder::{LeftOut, WorkFolder, WorkOptions};
pub use layout::{Foreign, Header, Method, Trailer, Version};
pub use limits::{Limit, Limits};
pub use path::{Extension, Filter, GamePath, Name, PathHash, Pattern, decode_text, encode_text};
pub use progress::Progress;
pub use read::archive::{Archive, OpenOptions};
pub use read::info::{GameMount, Info, Listing, Member};
pub use read::reader::Reader;
pub use read::refusal::Refusal;
pub use read::verdict::Verdict;
pub use read::verify::{Verification, verify};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use remedy::serialize_path;
pub use remedy::{Action, Remedy};
pub use source::Access;
pub use tree::{Entry, Tree, Visibility};
#[cfg(feature = "write")]
pub use write::{
    Dates, Overridden, PackReport, PackTarget, Packing, Tolerance, WriteOptions, WriteReport,
    WriteWarning, Writer,
};
