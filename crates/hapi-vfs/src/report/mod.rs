//! Reports on a mount, as plain data for any front end to show.

mod archives;
mod compare;
mod conflicts;
mod diff;
mod hit;
mod preflight;
mod stats;
mod which;

pub use archives::{Archives, Discovery, FileCounts, LooseFiles, MountedArchive, SkippedArchive};
pub use conflicts::{Conflict, Conflicts};
pub use diff::{Diff, Difference, FileCopy, Side};
pub use hit::Hit;
pub use preflight::{Addition, Placement, Preflight};
pub use stats::{SourceStats, Stats, Tally, TypeStats};
pub use which::{Layer, SkippedCopy, Which};
