//! Reports on a mount, as plain data for any front end to show.

mod archives;
mod compare;
mod conflicts;
mod contest;
mod diff;
mod files;
mod preflight;
mod stats;
mod which;

pub use archives::{Archives, Discovery, FileCounts, LooseFiles, MountedArchive, SkippedArchive};
pub use conflicts::Conflicts;
pub use contest::Conflict;
pub use diff::{Diff, Difference, Digest, FileCopy, Holder, Side};
pub use files::{Found, Hit, Listing};
pub use preflight::{Addition, Placement, Preflight};
pub use stats::{SourceStats, Stats, Tally, TypeStats};
pub use which::{Layer, SkippedCopy, Which};
