//! Weapons: each section fills the slot of its ID, the last one keeps it, and a name leads to the
//! lowest slot that holds it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use hapi_vfs::{File, Profile};

use super::Text;
use super::reader::TextReader;
use crate::tdf::Field;
use crate::{Name, Result, Stops};

/// What the game takes for the ID of a weapon that has none.
const NO_ID: i32 = -1;

#[derive(Debug)]
pub(crate) struct Weapon {
    pub(crate) name: Name,
    pub(crate) text: Text,
    pub(crate) id: Option<i32>,
}

/// What becomes of a weapon. Each number is the index of another in [`WeaponTable::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Its name leads to it.
    InForce,
    /// Another of the same name takes its place.
    Redefined(usize),
    /// Another takes its slot, and its name leads nowhere.
    Lost(usize),
    /// It has no ID, or one out of range.
    NoSlot,
}

#[derive(Debug)]
pub(crate) struct WeaponTable {
    /// Every section of the archived files, in load order.
    pub(crate) all: Vec<Weapon>,
    /// One for each of `all`.
    pub(crate) fates: Vec<Fate>,
    /// The weapons that fill each slot, in load order.
    pub(crate) slots: BTreeMap<u32, Vec<usize>>,
    /// The sections of the loose files, which the game parses and then ignores.
    pub(crate) loose: Vec<Weapon>,
}

impl WeaponTable {
    pub(super) fn load(
        files: &[File<'_>],
        profile: &Profile,
        reader: &mut TextReader<'_>,
    ) -> Result<WeaponTable> {
        let sections = reader.read(files, Stops::EveryBattle, |file| {
            file.children().map(Weapon::new).collect::<Vec<_>>()
        })?;
        let (loose, all): (Vec<_>, Vec<_>) =
            sections.into_iter().partition(|weapon| weapon.text.file().source().is_loose());

        let mut slots = BTreeMap::<u32, Vec<usize>>::new();
        for (index, weapon) in all.iter().enumerate() {
            let slot =
                weapon.slot().filter(|&slot| profile.max_weapon_id.is_none_or(|max| slot <= max));
            slot.into_iter().for_each(|slot| slots.entry(slot).or_default().push(index));
        }
        Ok(WeaponTable { fates: fates(&all, &slots), all, slots, loose })
    }

    /// Every archived weapon with its fate, in load order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Weapon, Fate)> {
        self.all.iter().zip(self.fates.iter().copied())
    }

    /// The IDs that no weapon has, in the order that they are given out.
    pub(crate) fn free_ids(&self, profile: &Profile) -> impl Iterator<Item = u32> + use<'_> {
        ids_in_order(profile).filter(|id| !self.slots.contains_key(id))
    }

    /// The IDs that would be given out before the first that is free.
    pub(crate) fn ids_before_free(&self, profile: &Profile) -> impl Iterator<Item = u32> + use<'_> {
        ids_in_order(profile).take_while(|id| self.slots.contains_key(id))
    }

    pub(crate) fn is_free(&self, id: u32, profile: &Profile) -> bool {
        usable_ids(profile).contains(&id) && !self.slots.contains_key(&id)
    }
}

/// From the stock game's highest down, since every build has room for those, and then the rest.
fn ids_in_order(profile: &Profile) -> impl Iterator<Item = u32> + use<> {
    let (first, last) = usable_ids(profile).into_inner();
    let stock_last = last.min(Profile::STOCK_MAX_WEAPON_ID);
    (first..=stock_last).rev().chain(stock_last + 1..=last)
}

/// Slot 0 stands for no weapon.
fn usable_ids(profile: &Profile) -> RangeInclusive<u32> {
    1..=profile.max_weapon_id.unwrap_or(Profile::STOCK_MAX_WEAPON_ID).min(i32::MAX as u32)
}

fn fates(all: &[Weapon], slots: &BTreeMap<u32, Vec<usize>>) -> Vec<Fate> {
    let mut by_name = HashMap::default();
    for &keeper in slots.values().filter_map(|fillers| fillers.last()) {
        by_name.entry(&all[keeper].name).or_insert(keeper);
    }
    let mut fates = vec![Fate::NoSlot; all.len()];
    for fillers in slots.values() {
        let keeper = fillers[fillers.len() - 1];
        let mut last_of_name = HashMap::default();
        for &index in fillers.iter().rev() {
            let name = &all[index].name;
            fates[index] = match (by_name.get(name), *last_of_name.entry(name).or_insert(index)) {
                (Some(&in_force), _) if in_force == index => Fate::InForce,
                (Some(&in_force), _) => Fate::Redefined(in_force),
                (None, last) if last == index => Fate::Lost(keeper),
                (None, last) => Fate::Redefined(last),
            };
        }
    }
    fates
}

impl Weapon {
    fn new(text: Text) -> Weapon {
        let id = text.section().field("ID").map(|field| field.int());
        Weapon {
            name: Name(text.section().name().into_owned()),
            id: id.filter(|&id| id != NO_ID),
            text,
        }
    }

    pub(crate) fn id_field(&self) -> Option<Field<'_>> {
        self.text.section().field("ID")
    }

    /// Its ID, unless it has none or a negative one.
    pub(crate) fn slot(&self) -> Option<u32> {
        self.id?.try_into().ok()
    }
}
