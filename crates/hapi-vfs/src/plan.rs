//! The mount order: a pure function of a folder's archive names, their verdicts and the rules.

use std::cmp::Reverse;
use std::fmt;

use hapi_archive::{Extension, Game, GamePath, Refusal};

use crate::{Order, Rules, SkipReason};

#[cfg(test)]
mod tests;

/// How many `.hpi` files the game mounts at its first scan.
const HPI_SLOTS: usize = 10;

/// A step of the mount order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Group {
    /// Files under the game folder itself.
    Loose,
    /// The profile's first archive, such as `rev31.gp3`; in Kingdoms, any `.gp3`.
    Patch,
    /// `*.ccx`.
    Ccx,
    /// `*.ufo`.
    Ufo,
    /// The first ten `*.hpi`; in Kingdoms, all.
    Hpi,
    /// `*.hpi` on a disc.
    Disc,
    /// The remaining `*.hpi`.
    LateHpi,
    /// A Kingdoms `Maps/*.kmp`, which answers only for paths under `kmap/`.
    MapPack,
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Group::Loose => "loose files",
            Group::Patch => "patch",
            Group::Ccx => ".ccx",
            Group::Ufo => ".ufo",
            Group::Hpi => ".hpi",
            Group::Disc => "disc .hpi",
            Group::LateHpi => ".hpi past slot ten",
            Group::MapPack => "map pack",
        })
    }
}

/// What the plan knows about a file that may be an archive.
pub(crate) struct Facts<'a> {
    /// From the top of the game folder or the disc.
    pub(crate) path: &'a GamePath,
    /// Which disc it is on, if any.
    pub(crate) disc: Option<usize>,
    /// What keeps it from mounting under any name.
    pub(crate) fault: Option<SkipReason>,
}

/// Each candidate's index, in exactly one of the lists.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Plan {
    /// Highest priority first.
    pub(crate) mounted: Vec<(usize, Group)>,
    /// In name order.
    pub(crate) skipped: Vec<(usize, SkipReason)>,
}

pub(crate) fn plan(candidates: &[Facts<'_>], rules: &Rules) -> Plan {
    let mut by_name: Vec<usize> = (0..candidates.len()).collect();
    by_name.sort_by_key(|&index| (candidates[index].disc, candidates[index].path));

    let mut plan = Plan::default();
    let mut free_slots = HPI_SLOTS;
    for index in by_name {
        let candidate = &candidates[index];
        let group = match rules.game {
            Game::TotalAnnihilation => annihilation_group(candidate, rules),
            Game::Kingdoms => kingdoms_group(candidate, rules.order),
        };
        let has_slots = rules.game == Game::TotalAnnihilation;
        let decision = match (group, &candidate.fault) {
            // The game knows nothing of our limits, so such an archive still takes a slot.
            (Ok(Group::Hpi), Some(fault @ SkipReason::PastLimit { .. })) if has_slots => {
                take_slot(&mut free_slots, rules).and(Err(fault.clone()))
            }
            // An archive that the game refuses takes no slot.
            (Ok(_), Some(fault)) => Err(fault.clone()),
            (Ok(Group::Hpi), None) if has_slots => take_slot(&mut free_slots, rules),
            (Err(SkipReason::Extension), Some(fault)) if is_more_telling(fault) => {
                Err(fault.clone())
            }
            (group, _) => group,
        };
        match decision {
            Ok(group) => plan.mounted.push((index, group)),
            Err(reason) => plan.skipped.push((index, reason)),
        }
    }

    use Group::{Ccx, Disc, Hpi, LateHpi, MapPack, Patch, Ufo};
    let groups: &[Group] = match (rules.game, rules.order) {
        (Game::TotalAnnihilation, _) => &[Patch, Ccx, Ufo, Hpi, Disc, LateHpi],
        (Game::Kingdoms, Order::Newest) => &[Hpi, Ufo, Disc, MapPack],
        (Game::Kingdoms, Order::Overlay) => {
            plan.mounted.reverse();
            plan.mounted.sort_by_cached_key(|&(index, _)| {
                let Facts { path, disc, .. } = candidates[index];
                (disc, Reverse(String::from(path.clone().into_lowercase().as_str())))
            });
            &[Ufo, Patch, Ccx, Hpi, Disc, MapPack]
        }
    };
    plan.mounted.sort_by_key(|(_, group)| groups.iter().position(|step| step == group));
    plan
}

/// Whether a fault says more than that the file's extension is wrong.
fn is_more_telling(fault: &SkipReason) -> bool {
    use SkipReason::{Misnamed, Packed, Refused};
    matches!(fault, Misnamed { .. } | Packed { .. } | Refused(Refusal::NotAnArchive(_)))
}

fn annihilation_group(candidate: &Facts<'_>, rules: &Rules) -> Result<Group, SkipReason> {
    let first_archive = &rules.profile.first_archive;
    match Extension::of(candidate.path) {
        _ if candidate.disc.is_some() => Ok(Group::Disc),
        _ if rules.profile.starts_with(candidate.path) => Ok(Group::Patch),
        Some(Extension::Kmp) | None => Err(SkipReason::Extension),
        _ if !is_top_level(candidate.path) => Err(SkipReason::Subdirectory),
        Some(Extension::Gp3) => Err(SkipReason::Revision { expected: first_archive.clone() }),
        Some(Extension::Ccx) => Ok(Group::Ccx),
        Some(Extension::Ufo) => Ok(Group::Ufo),
        Some(Extension::Hpi) => Ok(Group::Hpi),
    }
}

fn take_slot(free_slots: &mut usize, rules: &Rules) -> Result<Group, SkipReason> {
    match free_slots.checked_sub(1) {
        Some(left) => {
            *free_slots = left;
            Ok(Group::Hpi)
        }
        None if rules.first_scan => Err(SkipReason::MountLimit),
        None => Ok(Group::LateHpi),
    }
}

fn kingdoms_group(candidate: &Facts<'_>, order: Order) -> Result<Group, SkipReason> {
    let path = candidate.path;
    match (Extension::of(path), order) {
        _ if candidate.disc.is_some() => Ok(Group::Disc),
        _ if is_map_pack(path) => Ok(Group::MapPack),
        (Some(Extension::Kmp), _) => Err(SkipReason::Extension),
        _ if !is_top_level(path) => Err(SkipReason::Subdirectory),
        (Some(Extension::Hpi), _) => Ok(Group::Hpi),
        (Some(Extension::Ufo), _) => Ok(Group::Ufo),
        (Some(Extension::Ccx), Order::Overlay) => Ok(Group::Ccx),
        (Some(Extension::Gp3), Order::Overlay) => Ok(Group::Patch),
        _ => Err(SkipReason::Extension),
    }
}

pub(crate) fn is_top_level(path: &GamePath) -> bool {
    path.names().count() == 1
}

pub(crate) fn is_map_pack(path: &GamePath) -> bool {
    Extension::of(path) == Some(Extension::Kmp) && path.parent() == Some(GamePath::new("maps"))
}
