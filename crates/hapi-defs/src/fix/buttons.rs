//! Which units get which buttons.

use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, FileId};

use super::contents::Contents;
use super::order::{assign, files_to_hold};
use crate::model::{Landing, Loss};
use crate::rewrite::NewEntry;
use crate::tdf::SectionId;
use crate::{Claim, Definitions, Menu, Name, Slot, Text};

/// A unit that needs another button on one builder.
pub(super) struct Move<'a> {
    pub(super) builder: &'a Name,
    pub(super) claim: &'a Claim,
    pub(super) slot: Slot,
    /// `None` if the builder has no free button.
    pub(super) new_slot: Option<Slot>,
}

/// Moves each download entry that is `in_reach`. Any other unit gets a new entry.
pub(super) fn plan<'a>(
    game: &'a Definitions,
    earlier_slots: &HashMap<(Name, Name), Vec<Slot>>,
    in_reach: impl Fn(File<'_>) -> bool,
    contents: &mut Contents<'a>,
) -> Vec<Move<'a>> {
    let is_editable = |Claim { text, is_download, .. }: &Claim| {
        *is_download && in_reach(text.file()) && text.section().field("BUTTON").is_some()
    };
    let mut all = Vec::new();
    for menu in game.menus() {
        let mut moves = needed_moves(game, menu, is_editable);
        let earlier = moves.iter().map(|Move { claim, .. }| {
            let slots = earlier_slots.get(&(menu.builder.clone(), claim.unit.clone()));
            slots
                .into_iter()
                .flatten()
                .copied()
                .filter(|&slot| menu.free_slots().any(|free| free == slot))
        });
        let slots = assign(earlier, menu.free_slots());
        moves.iter_mut().zip(slots).for_each(|(planned, slot)| planned.new_slot = slot);
        all.extend(moves);
    }

    let mut moved = HashSet::default();
    for &Move { builder, claim, new_slot, .. } in &all {
        let Some(slot) = new_slot else { continue };
        if is_editable(claim) {
            contents.set(&claim.text, "MENU", slot.menu.into());
            contents.set(&claim.text, "BUTTON", slot.button.into());
            moved.insert(identity(&claim.text));
        } else {
            contents.entries.push(NewEntry { builder, unit: &claim.unit, slot });
        }
    }
    let sections = game.downloads().iter().map(|entry| {
        let stays = entry.landing == Landing::Button && !moved.contains(&identity(&entry.text));
        (entry.text.file(), stays.then_some((&entry.builder, entry.slot)))
    });
    let changed = moved.iter().map(|&(file, _)| game.vfs().by_id(file));
    contents.copies.extend(files_to_hold(sections, changed, &in_reach));
    all
}

fn needed_moves<'a>(
    game: &Definitions,
    menu: &'a Menu,
    is_editable: impl Fn(&Claim) -> bool,
) -> Vec<Move<'a>> {
    let (mut moves, mut served) = (Vec::new(), HashSet::default());
    for Loss { button, slot, loser, has_another, .. } in game.losses(menu) {
        let moving = |claim| Move { builder: &menu.builder, claim, slot, new_slot: None };
        // A page's own unit has its picture on that page, so it is the others that move.
        let covers = &button.claims[1..];
        if !loser.is_download && covers.iter().all(&is_editable) {
            served.extend(covers.iter().map(|claim| &claim.unit));
            moves.extend(covers.iter().map(moving));
        } else if !has_another && served.insert(&loser.unit) {
            moves.push(moving(loser));
        }
    }
    moves
}

fn identity(text: &Text) -> (FileId, SectionId) {
    (text.file().id(), text.section().id())
}
