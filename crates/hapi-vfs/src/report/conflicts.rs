use std::collections::BTreeMap;

use hapi_archive::{GamePath, Progress};

use super::Preflight;
use super::compare::compare;
use crate::{File, Origin, Result, Source, Vfs};

/// The paths that several sources hold with different bytes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Conflicts {
    /// In mount order of the winners, then of the losers.
    pub conflicts: Vec<Conflict>,
    /// How many overridden copies have the winner's bytes, and so lose nothing.
    pub identical_copies: usize,
    /// Why some copies could not be compared. They count as different.
    pub problems: Vec<String>,
    /// What the mount's additions change, if it has any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub preflight: Option<Preflight>,
}

/// The paths on which one source overrides another with different bytes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Conflict {
    /// The source that the game reads.
    pub winner: Origin,
    /// The source that it passes over.
    pub loser: Origin,
    /// The rule that decides.
    pub why: String,
    /// Sorted.
    pub paths: Vec<GamePath>,
}

impl Conflicts {
    /// Compares every overridden copy with its winner.
    pub fn new(vfs: &Vfs, progress: &dyn Progress) -> Result<Conflicts> {
        let mut all = Conflicts::among(vfs, |_, _| true, progress)?;
        all.preflight = vfs.has_additions().then(|| Preflight::from_conflicts(vfs, &all.conflicts));
        Ok(all)
    }

    /// The conflicts between the winners and losers that `is_wanted`.
    pub(super) fn among(
        vfs: &Vfs,
        is_wanted: impl Fn(&Source, &Source) -> bool,
        progress: &dyn Progress,
    ) -> Result<Conflicts> {
        let rivals: Vec<(File<'_>, File<'_>)> = vfs
            .files()
            .flat_map(|winner| winner.overridden().map(move |loser| (winner, loser)))
            .filter(|(winner, loser)| is_wanted(winner.source(), loser.source()))
            .collect();
        let pairs: Vec<_> =
            rivals.iter().map(|(winner, loser)| (winner.entry(), loser.entry())).collect();

        let (mut groups, mut identical_copies, mut problems) = (BTreeMap::new(), 0, Vec::new());
        for ((winner, loser), is_same) in
            rivals.iter().zip(compare(&pairs, vfs.limits(), progress)?)
        {
            match is_same {
                Ok(true) => {
                    identical_copies += 1;
                    continue;
                }
                Ok(false) => {}
                Err(error) => problems.push(error.to_string()),
            }
            let (ours, theirs, why) = (winner.source(), loser.source(), winner.why_it_beats(loser));
            let conflict = groups
                .entry((ours.priority(), theirs.priority(), why))
                .or_insert_with_key(|(_, _, why)| Conflict {
                    winner: ours.origin(),
                    loser: theirs.origin(),
                    why: why.clone(),
                    paths: Vec::new(),
                });
            conflict.paths.push(winner.path());
        }
        problems.dedup();
        let mut conflicts: Vec<Conflict> = groups.into_values().collect();
        conflicts.iter_mut().for_each(|conflict| conflict.paths.sort_unstable());
        Ok(Conflicts { conflicts, identical_copies, problems, preflight: None })
    }
}
