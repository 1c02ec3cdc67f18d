//! Reports on a mount, as plain data for any front end to show.

mod archives;
mod hit;
mod stats;
mod which;

pub use archives::{Archives, Discovery, FileCounts, LooseFiles, MountedArchive, SkippedArchive};
pub use hit::Hit;
pub use stats::{SourceStats, Stats, Tally, TypeStats};
pub use which::{Layer, SkippedCopy, Which};
