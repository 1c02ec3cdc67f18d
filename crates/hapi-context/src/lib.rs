//! What kbot's front ends share: named game folders, a mount that follows the disk, the reports on
//! it, and the wording of advice.
//!
//! ```
//! # let game_folder = hapi_testkit::demo();
//! use hapi_context::Live;
//! use hapi_vfs::Vfs;
//!
//! let game: Live = Live::new(Vfs::builder(game_folder));
//! let snapshot = game.current()?;
//! println!("{} errors", snapshot.check(&())?.errors);
//! # Ok::<(), hapi_defs::Error>(())
//! ```

mod advice;
mod command_line;
mod contexts;
mod error;
mod limit;
mod live;
mod snapshot;

pub use advice::{Advisor, Audience, Invocation, Step, remedy_of};
pub use command_line::{CommandLine, Shell, is_unprintable};
pub use contexts::{
    Context, Contexts, GameChoice, Lineage, Listed, Listing, decode_settings, from_root,
};
pub use error::{Error, Result};
pub use limit::parse_limit;
pub use live::Live;
pub use snapshot::{Cached, Snapshot};
