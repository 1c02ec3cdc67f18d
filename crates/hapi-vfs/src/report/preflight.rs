use foldhash::HashSet;
use hapi_archive::{Error, GamePath, Progress};

use super::archives::count;
use super::contest::Contests;
use super::{Conflict, SkippedArchive};
use crate::arrange::arrange;
use crate::candidate::{Candidate, Place};
use crate::{Group, Origin, Result, SkipReason, Skipped, Source, Vfs};

/// What installing the archives given to [`Builder::with`](crate::Builder::with) would do.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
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
    /// An installed archive whose name differs only by case, on a disk that tells the two apart.
    /// Copying the addition there would not replace it, and both would mount.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub stays_beside: Option<GamePath>,
    /// For a work folder, every reason why packing would refuse it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub problems: Vec<Error>,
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
    /// The game to judge the additions against, or `None` if the mount has none: the same snapshot
    /// under the same rules, without them and without any installed archive of the same name. So
    /// a mod's faults stay its own once an earlier copy of it has been installed.
    pub fn baseline(vfs: &Vfs) -> Result<Option<Vfs>> {
        let own = &vfs.inventory().layers[0].candidates;
        let added: HashSet<_> =
            own.iter().filter(|own| own.is_added()).map(|own| &own.path).collect();
        let is_copy =
            |candidate: &Candidate| candidate.disc().is_none() && added.contains(&candidate.path);
        let copies: Vec<_> = own.iter().filter(|own| is_copy(own)).map(|own| own.id).collect();
        (!added.is_empty()).then(|| vfs.vary().without_candidates(&copies).mount()).transpose()
    }

    /// What the mount's additions would do, or `None` if it has none. Only contested files are read.
    pub fn of(vfs: &Vfs, progress: &dyn Progress) -> Result<Option<Preflight>> {
        if !vfs.has_additions() {
            return Ok(None);
        }
        let is_wanted = |winner: &Source, loser: &Source| winner.is_added() || loser.is_added();
        let contests = Contests::among(vfs, is_wanted, progress)?;
        Ok(Some(Preflight::from_conflicts(vfs, &contests.conflicts)))
    }

    pub(super) fn from_conflicts(vfs: &Vfs, conflicts: &[Conflict]) -> Preflight {
        let archives: Vec<&Source> =
            vfs.sources().iter().filter(|source| !source.is_loose()).collect();
        let name_at = |index: usize| Some(archives.get(index)?.name().to_owned());
        let addition = |(index, source): (usize, &&Source)| {
            let (origin, counts) = (source.origin(), count(vfs, source));
            let name = GamePath::new(source.name());
            let those = |side: fn(&Conflict) -> &Origin| {
                conflicts
                    .iter()
                    .filter(|conflict| side(conflict).id == origin.id)
                    .cloned()
                    .collect()
            };
            Addition {
                placement: Placement {
                    position: index + 1,
                    archives: archives.len(),
                    group: source.group(),
                    after: index.checked_sub(1).and_then(name_at),
                    before: name_at(index + 1),
                },
                replaces: vfs.inventory().replaced.iter().any(|old| old.path == name),
                stays_beside: (vfs.inventory().layers[0].candidates.iter())
                    .find(|old| old.place == Place::GameFolder && old.path == name)
                    .map(|old| old.path.clone()),
                problems: source.problems().to_vec(),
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
            pushed_past_slot_ten: pushed_past_slot_ten(vfs),
        }
    }
}

/// The `.hpi` files that have a slot as the folder is installed, and none with the additions.
fn pushed_past_slot_ten(vfs: &Vfs) -> Vec<Origin> {
    let mut installed = vfs.inventory().clone();
    installed.uninstall_additions();
    let (before, _) = arrange(&installed, vfs.rules());
    let had_slot = before.iter().filter(|source| source.group() == Group::Hpi);
    let had_slot: HashSet<_> =
        had_slot.filter_map(|old| Some(old.candidate.as_ref()?.id)).collect();

    let late = vfs.sources().iter().filter(|source| source.group() == Group::LateHpi);
    let left_out =
        vfs.skipped().iter().filter(|skipped| *skipped.reason() == SkipReason::MountLimit);
    (late.map(Source::origin).chain(left_out.map(Skipped::origin)))
        .filter(|origin| vfs.candidate(origin.id).is_some_and(|own| had_slot.contains(&own.id)))
        .collect()
}
