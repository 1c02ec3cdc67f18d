use hapi_archive::{Error, Progress};

use super::contest::Contests;
use super::{Conflict, Preflight};
use crate::{OrderInForce, Result, Vfs};

/// The paths that several sources hold with different bytes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Conflicts {
    /// In mount order of the winners, then of the losers.
    pub conflicts: Vec<Conflict>,
    /// How many overridden copies have the winner's bytes, and so lose nothing.
    pub identical_copies: usize,
    /// Why some copies could not be compared. They count as different.
    pub problems: Vec<Error>,
    /// For Kingdoms, the order that picks the winners.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub order: Option<OrderInForce>,
    /// What the mount's additions change, if it has any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub preflight: Option<Preflight>,
}

impl Conflicts {
    /// Compares every overridden copy with its winner.
    pub fn new(vfs: &Vfs, progress: &dyn Progress) -> Result<Conflicts> {
        let Contests { conflicts, identical_copies, problems } =
            Contests::among(vfs, |_, _| true, progress)?;
        let preflight = vfs.has_additions().then(|| Preflight::from_conflicts(vfs, &conflicts));
        Ok(Conflicts { conflicts, identical_copies, problems, order: vfs.order(), preflight })
    }
}
