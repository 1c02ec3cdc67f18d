//! What an extraction is asked to do, and what it reports.

use crate::{Error, GamePath, Limits};

/// How an [`Extraction`](crate::Extraction) treats the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtractOptions {
    /// Replace files that exist with other bytes, instead of keeping and reporting them.
    pub overwrite: bool,
    /// Read every written file back, and compare it with its source, before it gets its name.
    pub verify: bool,
    /// Only [`Limit::TotalSize`](crate::Limit) applies.
    pub limits: Limits,
}

/// What an [`Extraction`](crate::Extraction) did.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use = "it lists the files that could not be written"]
pub struct ExtractReport {
    /// Files written.
    pub written: usize,
    /// Their size.
    pub bytes_written: u64,
    /// Files that were already there with the right bytes.
    pub unchanged: usize,
    /// Members passed over because a later one has the same name.
    pub shadowed: usize,
    /// Paths that this host allows and Windows would not.
    pub not_portable: Vec<GamePath>,
    /// What could not be written. Everything else was.
    pub failures: Vec<Error>,
}
