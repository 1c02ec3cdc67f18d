//! Compares winners with the copies that they override.

use foldhash::HashMap;
use hapi_archive::{Error, GamePath, Progress};

use super::compare::compare;
use crate::{Dispute, File, Origin, Precedence, Result, Source, Vfs};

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
    pub why: Precedence,
    /// Sorted.
    pub paths: Vec<GamePath>,
    /// Those of the paths on which Kingdoms' two orders disagree, sorted.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub disputes: Vec<Dispute>,
}

#[derive(Default)]
pub(super) struct Contests {
    /// In mount order of the winners, then of the losers.
    pub(super) conflicts: Vec<Conflict>,
    pub(super) identical_copies: usize,
    pub(super) problems: Vec<Error>,
}

impl Contests {
    /// Compares the winners and losers whose sources are wanted.
    pub(super) fn among(
        vfs: &Vfs,
        is_wanted: impl Fn(&Source, &Source) -> bool,
        progress: &dyn Progress,
    ) -> Result<Contests> {
        let rivals: Vec<(File<'_>, File<'_>)> = vfs
            .files()
            .flat_map(|winner| winner.overridden().map(move |loser| (winner, loser)))
            .filter(|(winner, loser)| is_wanted(winner.source(), loser.source()))
            .collect();
        let pairs: Vec<_> =
            rivals.iter().map(|(winner, loser)| (winner.entry(), loser.entry())).collect();

        let (mut all, mut groups) = (Contests::default(), HashMap::default());
        for ((winner, loser), is_same) in
            rivals.iter().zip(compare(&pairs, vfs.limits(), progress)?)
        {
            if matches!(is_same, Ok(true)) {
                all.identical_copies += 1;
                continue;
            }
            all.problems.extend(is_same.err());
            let (ours, theirs, why) = (winner.source(), loser.source(), winner.why_it_beats(loser));
            let conflict =
                groups.entry((ours.id(), theirs.id(), why)).or_insert_with_key(|(.., why)| {
                    Conflict {
                        winner: ours.origin(),
                        loser: theirs.origin(),
                        why: why.clone(),
                        paths: Vec::new(),
                        disputes: Vec::new(),
                    }
                });
            conflict.paths.push(winner.path());
        }
        // A damaged winner fails once for each copy that it overrides.
        all.problems.dedup_by_key(|error| error.to_string());
        all.conflicts = groups.into_values().collect();
        all.conflicts.sort_by_cached_key(|it| (it.winner.id, it.loser.id, it.why.to_string()));
        for Conflict { paths, disputes, .. } in &mut all.conflicts {
            paths.sort_unstable();
            disputes.extend(paths.iter().filter_map(|path| vfs.dispute(path)).cloned());
        }
        Ok(all)
    }
}
