//! Checking that a game with its fix mounted is as it was planned.

use foldhash::{HashMap, HashSet};

use super::{ClashingButton, ClashingWeapon, Obstacle, Unfixed, buttons, weapons};
use crate::model::Fate;
use crate::trial::ensure_buttons_stay;
use crate::{Definitions, Error, Kind, Name, Result};

/// Fails if anything has changed but for weapons that are back, and the IDs of those that moved.
pub(super) fn ensure_harmless(
    before: &Definitions,
    after: &Definitions,
    moves: &[weapons::Move<'_>],
) -> Result<()> {
    let new_ids: HashMap<_, _> =
        moves.iter().map(|moved| (&moved.weapon.name, moved.new_id)).collect();
    for change in before.changes_to(after) {
        let is_planned = match (&change.a, &change.b) {
            (None, Some(_)) => true,
            (Some(old), Some(new)) => {
                old.file == new.file && new_ids.get(&Name(change.name.clone())) == Some(&new.id)
            }
            (_, None) => false,
        };
        if change.kind != Kind::Weapons || !is_planned {
            return Err(Error::Unproven(change.to_string()));
        }
    }
    ensure_buttons_stay(before, after)
}

/// The weapons that are still lost, one of each name.
pub(super) fn lost_weapons(
    before: &Definitions,
    after: &Definitions,
    moves: &[weapons::Move<'_>],
) -> Result<Vec<Unfixed>> {
    let in_reach: HashSet<&Name> = moves.iter().map(|moved| moved.rescues).collect();
    let had_room = moves.iter().all(|moved| moved.new_id.is_some());
    let (mut unfixed, mut named) = (Vec::new(), HashSet::default());
    for (weapon, fate) in before.loaded.weapons.iter() {
        let is_back = after.get(Kind::Weapons, weapon.name.as_str()).is_some();
        if matches!(fate, Fate::Lost(_)) && !is_back && named.insert(&weapon.name) {
            let reason = match in_reach.contains(&weapon.name) {
                true if had_room => return Err(still_lost(&weapon.name)),
                true => Obstacle::NoFreeId,
                false => Obstacle::OutOfReach,
            };
            unfixed.push(Unfixed { weapon: ClashingWeapon::of(weapon), reason });
        }
    }
    Ok(unfixed)
}

/// The units that still have no button on a builder, because it is full.
pub(super) fn lost_buttons(
    before: &Definitions,
    after: &Definitions,
) -> Result<Vec<ClashingButton>> {
    let mut lost = Vec::new();
    for (old, new) in
        before.menus().filter_map(|old| Some((old, after.menu(old.builder.as_str())?)))
    {
        let mut settled: HashSet<&Name> = new.offered().map(|claim| &claim.unit).collect();
        for loss in before.losses(old).into_iter().filter(|loss| settled.insert(&loss.loser.unit)) {
            if new.free_slots().next().is_some() {
                return Err(still_lost(&loss.loser.unit));
            }
            let (builder, claim, slot) = (&old.builder, loss.loser, loss.slot);
            lost.push((&buttons::Move { builder, claim, slot, new_slot: None }).into());
        }
    }
    Ok(lost)
}

fn still_lost(name: &Name) -> Error {
    Error::Unproven(format!("{name} is still lost"))
}
