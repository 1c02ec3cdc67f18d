use std::path::Path;

use foldhash::HashSet;
use hapi_archive::Progress;

use super::archives::count;
use super::{Conflict, Conflicts, SkippedArchive};
use crate::{Group, Origin, Result, SkipReason, Skipped, Source, Vfs};

/// What installing the archives given to [`Builder::with`](crate::Builder::with) would do.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Preflight {
    /// Those that would mount, in mount order.
    pub additions: Vec<Addition>,
    /// Those that would not.
    pub skipped_additions: Vec<SkippedArchive>,
    /// The `.hpi` files that would lose their place among the first ten.
    pub pushed_past_slot_ten: Vec<Origin>,
}

/// One added archive or work folder.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Addition {
    /// Its name in the game folder, and where it is now.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Where it would mount.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub placement: Placement,
    /// Whether it would take the place of an archive of the same name.
    pub replaces: bool,
    /// The files that it offers.
    pub files: usize,
    /// Those that the game would read from it.
    pub winning_files: usize,
    /// Its files that would lose to different ones.
    pub loses: Vec<Conflict>,
    /// Its files that would override different ones.
    pub overrides: Vec<Conflict>,
}

/// A place in the mount order.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Placement {
    /// Its place among the archives, from 1.
    pub position: usize,
    /// How many archives are mounted.
    pub archives: usize,
    /// Its step of the mount order.
    pub group: Group,
    /// The name of the archive just above it.
    pub after: Option<String>,
    /// The name of the archive just below it.
    pub before: Option<String>,
}

impl Preflight {
    /// The same game without its additions, or `None` if it has none.
    pub fn baseline(vfs: &Vfs) -> Result<Option<Vfs>> {
        let has_additions = vfs.sources().iter().any(Source::is_added)
            || vfs.skipped().iter().any(Skipped::is_added);
        has_additions.then(|| vfs.to_builder().clear_additions().mount()).transpose()
    }

    /// Compares a mount with its [`baseline`](Self::baseline). Only contested files are read.
    pub fn new(baseline: &Vfs, vfs: &Vfs, progress: &dyn Progress) -> Result<Preflight> {
        let is_wanted = |winner: &Source, loser: &Source| winner.is_added() || loser.is_added();
        Ok(Preflight::of(baseline, vfs, &Conflicts::among(vfs, is_wanted, progress)?.conflicts))
    }

    pub(super) fn of(baseline: &Vfs, vfs: &Vfs, conflicts: &[Conflict]) -> Preflight {
        let archives: Vec<&Source> =
            vfs.sources().iter().filter(|source| !source.is_loose()).collect();
        let name_at = |index: usize| Some(archives.get(index)?.name().to_owned());
        let addition = |(index, source): (usize, &&Source)| {
            let (origin, counts) = (source.origin(), count(vfs, source));
            let those = |side: fn(&Conflict) -> &Origin| {
                conflicts.iter().filter(|conflict| *side(conflict) == origin).cloned().collect()
            };
            Addition {
                placement: Placement {
                    position: index + 1,
                    archives: archives.len(),
                    group: source.group(),
                    after: index.checked_sub(1).and_then(name_at),
                    before: name_at(index + 1),
                },
                replaces: baseline.sources().iter().any(|old| {
                    old.layer() == 0
                        && old.group() != Group::Disc
                        && old.name().eq_ignore_ascii_case(source.name())
                }),
                files: counts.files,
                winning_files: counts.winning_files,
                loses: those(|conflict| &conflict.loser),
                overrides: those(|conflict| &conflict.winner),
                origin,
            }
        };
        let added = archives.iter().enumerate().filter(|(_, source)| source.is_added());
        let skipped = vfs.skipped().iter().filter(|skipped| skipped.is_added());
        Preflight {
            additions: added.map(addition).collect(),
            skipped_additions: skipped.map(SkippedArchive::from).collect(),
            pushed_past_slot_ten: pushed_past_slot_ten(baseline, vfs),
        }
    }
}

fn pushed_past_slot_ten(baseline: &Vfs, vfs: &Vfs) -> Vec<Origin> {
    let late =
        vfs.sources().iter().filter(|source| source.group() == Group::LateHpi).map(Source::path);
    let left_out =
        vfs.skipped().iter().filter(|skipped| *skipped.reason() == SkipReason::MountLimit);
    let past_ten: HashSet<&Path> = late.chain(left_out.map(Skipped::path)).collect();
    let had_slot = baseline.sources().iter().filter(|source| source.group() == Group::Hpi);
    had_slot.filter(|source| past_ten.contains(source.path())).map(Source::origin).collect()
}
