//! Which weapons get which IDs, and which files the new archive has to hold.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, Profile};
use indexmap::IndexMap;

use super::Obstacle;
use crate::Name;
use crate::model::{Fate, WeaponTable};

/// Weapons of one name in one slot, as indexes in load order.
pub(super) type Family = Vec<usize>;

pub(super) struct Plan<'a> {
    /// Each family that moves, with its new ID.
    pub(super) moves: Vec<(Family, u32)>,
    /// Each weapon that stays lost.
    pub(super) stuck: Vec<(usize, Obstacle)>,
    /// The files to override, in load order.
    pub(super) files: Vec<File<'a>>,
}

/// Plans for an archive that can override the files that are `in_reach`.
pub(super) fn plan<'a>(
    weapons: &'a WeaponTable,
    profile: &Profile,
    in_reach: impl Fn(File<'_>) -> bool,
) -> Plan<'a> {
    let mut free_ids = weapons.free_ids(profile);
    let mut slots_kept = HashMap::<&Name, usize>::default();
    for fillers in weapons.slots.values() {
        *slots_kept.entry(&weapons.all[last(fillers)].name).or_default() += 1;
    }
    let name_of = |index: usize| &weapons.all[index].name;
    let can_move = |index: &usize| in_reach(weapons.all[*index].text.file());
    let movable = |family: Family| -> Family { family.into_iter().filter(can_move).collect() };

    let (mut moves, mut stuck, mut rescued) = (Vec::new(), Vec::new(), HashSet::default());
    for fillers in weapons.slots.values() {
        let mut families = families(weapons, fillers);
        let Some(keeper) = families.pop() else { continue };
        let mut leaving: HashSet<usize> = keeper.iter().copied().filter(can_move).collect();
        for family in families {
            let lost = last(&family);
            if !matches!(weapons.fates[lost], Fate::Lost(_)) || rescued.contains(name_of(lost)) {
                continue;
            }
            if !can_move(&lost) {
                stuck.push((lost, Obstacle::OutOfReach));
            } else if let Some(id) = free_ids.next() {
                let family = movable(family);
                leaving.extend(&family);
                rescued.insert(name_of(lost));
                moves.push((family, id));
            } else {
                stuck.push((lost, Obstacle::NoFreeId));
            }
        }
        // A loser that cannot move gets the slot if all that loads after it leaves. But moving one
        // of a name's several slots could change which of them is the lowest.
        let heir = fillers.iter().rfind(|index| !leaving.contains(index));
        if let Some((lost, obstacle @ Obstacle::OutOfReach)) = stuck.last_mut()
            && heir == Some(lost)
            && !rescued.contains(name_of(*lost))
            && slots_kept[name_of(last(&keeper))] == 1
        {
            if let Some(id) = free_ids.next() {
                rescued.insert(name_of(*lost));
                moves.push((movable(keeper), id));
            } else {
                *obstacle = Obstacle::NoFreeId;
            }
        }
    }
    stuck.retain(|&(index, _)| !rescued.contains(name_of(index)));
    Plan { files: files_to_hold(weapons, &moves, &in_reach), moves, stuck }
}

pub(super) fn last(indexes: &[usize]) -> usize {
    indexes[indexes.len() - 1]
}

/// A slot's fillers by name, in the order in which the last of each is loaded.
fn families(weapons: &WeaponTable, fillers: &[usize]) -> Vec<Family> {
    let mut by_name = IndexMap::<&Name, Family, RandomState>::default();
    fillers
        .iter()
        .for_each(|&index| by_name.entry(&weapons.all[index].name).or_default().push(index));
    let mut families: Vec<Family> = by_name.into_values().collect();
    families.sort_unstable_by_key(|family| last(family));
    families
}

/// An override is listed in its new archive's place, so its weapons load earlier than they did.
/// Whatever they used to load after, in the same slot, has to come along to stay ahead of them.
fn files_to_hold<'a>(
    weapons: &'a WeaponTable,
    moves: &[(Family, u32)],
    in_reach: impl Fn(File<'_>) -> bool,
) -> Vec<File<'a>> {
    let new_ids: HashMap<usize, u32> =
        moves.iter().flat_map(|(family, id)| family.iter().map(|&index| (index, *id))).collect();
    let file_of = |index: usize| weapons.all[index].text.file();
    let (mut previous_in_slot, mut follows) =
        (BTreeMap::new(), HashMap::<File<'_>, Vec<File<'a>>>::default());
    for (index, weapon) in weapons.all.iter().enumerate() {
        let slot = new_ids.get(&index).copied().or_else(|| weapon.slot());
        if let Some(previous) = slot.and_then(|slot| previous_in_slot.insert(slot, index)) {
            follows.entry(file_of(index)).or_default().push(file_of(previous));
        }
    }
    let mut pending: Vec<File<'a>> = new_ids.keys().map(|&index| file_of(index)).collect();
    let mut held = HashSet::default();
    while let Some(file) = pending.pop() {
        if in_reach(file) && held.insert(file) {
            pending.extend(follows.remove(&file).unwrap_or_default());
        }
    }
    let in_load_order = weapons.all.iter().map(|weapon| weapon.text.file());
    in_load_order.filter(|&file| held.remove(&file)).collect()
}
