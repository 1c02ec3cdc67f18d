//! Which weapons get which IDs.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::File;
use indexmap::IndexMap;

use super::contents::Contents;
use super::order::{assign, files_to_hold};
use crate::model::{Fate, Weapon, WeaponTable};
use crate::{Definitions, Name};

/// Weapons of one name in one slot, as indexes in load order.
type Family = Vec<usize>;

/// A family that has to leave its slot.
pub(super) struct Move<'a> {
    family: Family,
    /// The last of the family.
    pub(super) weapon: &'a Weapon,
    /// The lost name that this brings back: its own, or that of the heir to its slot.
    pub(super) rescues: &'a Name,
    /// `None` if every ID is taken.
    pub(super) new_id: Option<u32>,
}

/// Plans for an archive that can override the files that are `in_reach`, and adds them to it.
pub(super) fn plan<'a>(
    game: &'a Definitions,
    earlier_ids: &HashMap<Name, Vec<u32>>,
    in_reach: impl Fn(File<'_>) -> bool,
    contents: &mut Contents<'a>,
) -> Vec<Move<'a>> {
    let (weapons, profile) = (&game.loaded.weapons, &game.vfs().rules().profile);
    let mut moves = needed_moves(weapons, &in_reach);
    let earlier = moves.iter().map(|Move { weapon, .. }| {
        earlier_ids
            .get(&weapon.name)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&id| weapons.is_free(id, profile))
    });
    let ids = assign(earlier, game.free_weapon_ids());

    let mut new_ids = HashMap::default();
    for (planned, new_id) in moves.iter_mut().zip(ids) {
        planned.new_id = new_id;
        new_ids.extend(planned.family.iter().filter_map(|&index| Some((index, new_id?))));
    }
    for (&index, &id) in &new_ids {
        contents.set(&weapons.all[index].text, "ID", id);
    }
    let sections = weapons.all.iter().enumerate().map(|(index, weapon)| {
        (weapon.text.file(), new_ids.get(&index).copied().or_else(|| weapon.slot()))
    });
    let changed = new_ids.keys().map(|&index| weapons.all[index].text.file());
    contents.copies.extend(files_to_hold(sections, changed, in_reach));
    moves
}

fn needed_moves(weapons: &WeaponTable, in_reach: impl Fn(File<'_>) -> bool) -> Vec<Move<'_>> {
    let name_of = |index: usize| &weapons.all[index].name;
    let mut slots_kept = HashMap::<&Name, usize>::default();
    for fillers in weapons.slots.values() {
        *slots_kept.entry(name_of(last(fillers))).or_default() += 1;
    }
    let can_move = |index: &usize| in_reach(weapons.all[*index].text.file());
    let is_lost = |index: usize| matches!(weapons.fates[index], Fate::Lost(_));
    let moving = |family: Family, rescues| {
        let weapon = &weapons.all[last(&family)];
        Move {
            family: family.into_iter().filter(can_move).collect(),
            weapon,
            rescues,
            new_id: None,
        }
    };

    let (mut moves, mut rescued) = (Vec::new(), HashSet::default());
    for fillers in weapons.slots.values() {
        let mut families = families(weapons, fillers);
        let Some(keeper) = families.pop() else { continue };
        let mut leaving: HashSet<usize> = keeper.iter().copied().filter(can_move).collect();
        for family in families {
            let lost = last(&family);
            if is_lost(lost) && can_move(&lost) && rescued.insert(name_of(lost)) {
                leaving.extend(family.iter().copied().filter(can_move));
                moves.push(moving(family, name_of(lost)));
            }
        }
        // A loser that cannot move gets the slot if all that loads after it leaves. But moving one
        // of a name's several slots could change which of them is the lowest.
        if let Some(&heir) = fillers.iter().rfind(|index| !leaving.contains(index))
            && is_lost(heir)
            && slots_kept[name_of(last(&keeper))] == 1
            && rescued.insert(name_of(heir))
        {
            moves.push(moving(keeper, name_of(heir)));
        }
    }
    moves
}

fn last(indexes: &[usize]) -> usize {
    indexes[indexes.len() - 1]
}

/// A slot's fillers by name, in the order in which the last of each is loaded.
fn families(weapons: &WeaponTable, fillers: &[usize]) -> Vec<Family> {
    let mut by_name = IndexMap::<&Name, Family, RandomState>::default();
    for &index in fillers {
        by_name.entry(&weapons.all[index].name).or_default().push(index);
    }
    let mut families: Vec<Family> = by_name.into_values().collect();
    families.sort_unstable_by_key(|family| last(family));
    families
}
