//! The buttons of lifted units and builders, and their pictures.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::cargo::Sprite;
use super::gather::Gathering;
use super::{GivenButton, Omission};
use crate::model::Landing;
use crate::rewrite::{NewEntry, download_files};
use crate::trial::offers;
use crate::{Category, Definition, Definitions, Kind, Name, Resolution, Result, Slot, Subject};

/// A button that the source has, by the names in the target.
struct Wish {
    builder: Name,
    unit: Name,
    slot: Option<Slot>,
    stands_in: bool,
}

impl Gathering<'_> {
    /// `merged` is the target with the lifted units and their pages.
    pub(super) fn give_buttons(&mut self, merged: &Definitions) -> Result<Vec<GivenButton>> {
        let units = self.carried.iter().filter(|carried| carried.kind == Category::Unit);
        let new_names: IndexMap<Name, Name, RandomState> = units
            .map(|unit| (Name(unit.name.clone()), Name(unit.name_in_archive().into())))
            .collect();
        let lifted: HashSet<&Name> = new_names.values().collect();
        let mut wishes = self.wishes(merged, &new_names);
        // A unit keeps the slot that it has in the source, if that is free. The others get what is left.
        let mut free = HashMap::<Name, Vec<Slot>>::default();
        for Wish { builder, slot, .. } in &mut wishes {
            let slots =
                free.entry(builder.clone()).or_insert_with(|| self.free_slots(merged, builder));
            let if_free =
                slots.iter().position(|free| Some(*free) == *slot).map(|at| slots.remove(at));
            // With no target, nothing is known against the slot of a builder that is not lifted.
            let is_kept =
                !self.has_target() && !lifted.contains(builder) && self.renaming.is_none();
            *slot = if_free.or(slot.filter(|_| is_kept));
        }

        let (mut given, mut by_owner) = (Vec::new(), IndexMap::<_, Vec<_>, RandomState>::default());
        for Wish { builder, unit, slot, stands_in } in &wishes {
            let first_free = || {
                free.get_mut(builder).filter(|slots| !slots.is_empty()).map(|slots| slots.remove(0))
            };
            let Some(slot) = slot.or_else(first_free) else {
                self.leave(
                    &Subject::defined(Kind::Units, builder.as_str()),
                    Omission::NoFreeButton,
                );
                continue;
            };
            let owner = if lifted.contains(unit) { unit } else { builder };
            by_owner.entry(owner).or_default().push(NewEntry { builder, unit, slot });
            let (unit, builder) = (unit.to_string(), builder.to_string());
            given.push(GivenButton { unit, builder, slot, stands_in: *stands_in });
        }
        for (owner, entries) in &by_owner {
            for bytes in download_files(entries) {
                let path = self.room.take_path(
                    &self.room.profile().folders.download,
                    owner.as_str(),
                    "tdf",
                );
                self.cargo.made.push((path, bytes));
            }
        }
        let entered: HashSet<&Name> = wishes
            .iter()
            .map(|wish| &wish.unit)
            .chain(merged.downloads().iter().map(|entry| &entry.unit))
            .collect();
        for (old, new) in new_names.iter().filter(|(_, new)| entered.contains(new)) {
            self.take_picture(old, new)?;
        }
        Ok(given)
    }

    /// Each pairing of the source that has a lifted unit at either end, and no button yet.
    fn wishes(
        &self,
        merged: &Definitions,
        new_names: &IndexMap<Name, Name, RandomState>,
    ) -> Vec<Wish> {
        let mut settled: HashSet<(&Name, &Name)> = offers(merged).collect();
        let mut is_buildable: HashSet<&Name> = settled.iter().map(|(_, unit)| *unit).collect();
        let is_there = |name: &Name| {
            merged.has_unit(name) || !self.has_target() && self.donor.game.has_unit(name)
        };
        let (mut wishes, mut had_button) = (Vec::new(), IndexSet::<_, RandomState>::default());
        for (builder, unit, slot) in pairings(self.donor.game) {
            let (new_builder, new_unit) = (new_names.get(builder), new_names.get(unit));
            let (builder, unit) = (new_builder.unwrap_or(builder), new_unit.unwrap_or(unit));
            had_button.extend(new_unit);
            if new_builder.or(new_unit).is_some()
                && (is_there(builder) || !self.has_target())
                && is_there(unit)
                && settled.insert((builder, unit))
            {
                is_buildable.insert(unit);
                let (builder, unit) = (builder.clone(), unit.clone());
                wishes.push(Wish { builder, unit, slot, stands_in: false });
            }
        }
        let mut stand_ins = HashMap::default();
        for unit in had_button.into_iter().filter(|unit| !is_buildable.contains(unit)) {
            let Some(lifted) = merged.get(Kind::Units, unit.as_str()) else { continue };
            let known = stand_ins.entry(Traits::of(lifted));
            let builder = known.or_insert_with_key(|traits| stand_in(self.target, traits)).clone();
            wishes.extend(builder.map(|builder| Wish {
                builder,
                unit: unit.clone(),
                slot: None,
                stands_in: true,
            }));
        }
        wishes
    }

    /// With no target, a builder that is not lifted is taken to be as the source has it.
    fn free_slots(&self, merged: &Definitions, builder: &Name) -> Vec<Slot> {
        let game = if merged.has_unit(builder) { merged } else { self.donor.game };
        game.free_slots(builder.as_str())
    }

    /// A download entry's picture is in a file of its own. A unit that had a page's own button has
    /// its picture among those of that page.
    fn take_picture(&mut self, old: &Name, new: &Name) -> Result<()> {
        let (donor, profile) = (self.donor.game, self.room.profile());
        let gadget = |unit| Subject::button_picture(unit, profile);
        let (wanted, pages) = (gadget(new), donor.menus().flat_map(|menu| menu.buttons()));
        let theirs = self.target.resolve(&wanted)?;
        let Some(path) = wanted.path.filter(|_| theirs == Resolution::Missing) else {
            return Ok(());
        };
        let on_pages = pages
            .filter(|(_, button)| button.claims.iter().any(|claim| claim.unit == *old))
            .filter_map(|(page, _)| Some(donor.vfs().by_id(page.own_file?).name()))
            .map(|page| Subject::art(page, old.as_str(), profile));
        for (rank, art) in std::iter::once(gadget(old)).chain(on_pages).enumerate() {
            if let Resolution::File(file) = self.ours(&art, &donor.resolve(&art)?)? {
                if rank == 0 && old == new {
                    self.take_file(path, file);
                } else if self.room.reserve(&path) {
                    let sprite = Sprite { file, entry: old.clone(), new_name: new.to_string() };
                    self.cargo.add_sprite(path, sprite);
                }
                break;
            }
        }
        Ok(())
    }
}

/// Each builder with each unit that it is meant to offer, and the slot that a download entry asks
/// for. An entry that is known to miss its page asks for none.
fn pairings(game: &Definitions) -> impl Iterator<Item = (&Name, &Name, Option<Slot>)> {
    let on_pages = game.loaded.menus.by_builder.values().flat_map(|menu| {
        menu.buttons().flat_map(move |(_, button)| {
            let claims = button.claims.iter();
            claims.map(move |claim| {
                (&menu.builder, &claim.unit, button.slot.filter(|_| claim.is_download))
            })
        })
    });
    let off_pages = game.downloads().iter().filter_map(|entry| {
        let slot = match entry.landing {
            Landing::Unshown | Landing::Button => return None,
            // The pages of a builder that this game lacks may well have more buttons.
            Landing::PastButtons(_) if !game.has_unit(&entry.builder) => Some(entry.slot),
            Landing::PastButtons(_) | Landing::PastPages => None,
        };
        Some((&entry.builder, &entry.unit, slot))
    });
    on_pages.chain(off_pages)
}

/// What makes units alike, the most telling first.
#[derive(PartialEq, Eq, Hash)]
struct Traits<'a> {
    is_mobile: bool,
    side: Option<Name<Cow<'a, str>>>,
    class: Option<Name<Cow<'a, str>>>,
}

impl Traits<'_> {
    fn of(unit: &Definition) -> Traits<'_> {
        let [side, class] = ["Side", "TEDClass"].map(|key| unit.value(key).map(Name));
        Traits { is_mobile: unit.text.int("BMcode") != 0, side, class }
    }
}

/// The builder with room whose units have the most of the `wanted` traits.
fn stand_in(target: &Definitions, wanted: &Traits<'_>) -> Option<Name> {
    let likeness = |unit: &Definition| {
        let Traits { is_mobile, side, class } = Traits::of(unit);
        (is_mobile == wanted.is_mobile, side == wanted.side, class == wanted.class)
    };
    let with_room = target.menus().filter(|menu| menu.free_slots().next().is_some());
    let best = with_room.min_by_key(|menu| {
        let offered =
            menu.offered().filter_map(|claim| target.get(Kind::Units, claim.unit.as_str()));
        let mut all: Vec<_> = offered.map(likeness).collect();
        all.sort_unstable_by_key(|&likeness| Reverse(likeness));
        Reverse(all)
    });
    Some(best?.builder.clone())
}
