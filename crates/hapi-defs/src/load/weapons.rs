//! Weapons: each section fills the slot of its ID, the last one keeps it, and a name leads to the
//! lowest slot that holds it.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use hapi_vfs::{File, Profile};

use super::{Place, TextReader};
use crate::Result;
use crate::name::Name;
use crate::tdf::Section;

/// What the game takes for the ID of a weapon that has none.
const NO_ID: i32 = -1;

pub(crate) struct Weapon<'a> {
    pub(crate) name: Name,
    pub(crate) title: Option<String>,
    pub(crate) place: Place<'a>,
    pub(crate) id: Option<Id>,
    /// The name of its model, and the line that gives it.
    pub(crate) model: Option<(Name, u32)>,
}

pub(crate) struct Id {
    pub(crate) value: i32,
    pub(crate) line: u32,
    /// Where the file spells it.
    pub(crate) range: Range<usize>,
}

/// What becomes of a weapon. Each number is the index of another in [`Weapons::all`].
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

pub(crate) struct Weapons<'a> {
    /// Every section of the archived files, in load order.
    pub(crate) all: Vec<Weapon<'a>>,
    /// One for each of `all`.
    pub(crate) fates: Vec<Fate>,
    /// The weapons that fill each slot, in load order.
    pub(crate) slots: BTreeMap<u32, Vec<usize>>,
    /// The sections of the loose files, which the game parses and then ignores.
    pub(crate) loose: Vec<Weapon<'a>>,
    by_name: HashMap<Name, usize>,
}

impl<'a> Weapons<'a> {
    pub(crate) fn load(
        files: &[File<'a>],
        profile: &Profile,
        reader: &mut TextReader<'_>,
    ) -> Result<Weapons<'a>> {
        let sections = reader.read(files, |file, document| {
            document.root().sections().map(|section| Weapon::new(file, section)).collect()
        })?;
        let (loose, all): (Vec<_>, Vec<_>) =
            sections.into_iter().partition(|weapon| weapon.place.file.source().is_loose());

        let mut slots = BTreeMap::<u32, Vec<usize>>::new();
        for (index, weapon) in all.iter().enumerate() {
            let slot =
                weapon.slot().filter(|&slot| profile.max_weapon_id.is_none_or(|max| slot <= max));
            slot.into_iter().for_each(|slot| slots.entry(slot).or_default().push(index));
        }
        let mut by_name = HashMap::default();
        for &keeper in slots.values().filter_map(|fillers| fillers.last()) {
            by_name.entry(all[keeper].name.clone()).or_insert(keeper);
        }

        let mut fates = vec![Fate::NoSlot; all.len()];
        for fillers in slots.values() {
            let keeper = fillers[fillers.len() - 1];
            let mut last_of_name = HashMap::default();
            for &index in fillers.iter().rev() {
                let name = &all[index].name;
                fates[index] = match (by_name.get(name), *last_of_name.entry(name).or_insert(index))
                {
                    (Some(&in_force), _) if in_force == index => Fate::InForce,
                    (Some(&in_force), _) => Fate::Redefined(in_force),
                    (None, last) if last == index => Fate::Lost(keeper),
                    (None, last) => Fate::Redefined(last),
                };
            }
        }
        Ok(Weapons { all, fates, slots, loose, by_name })
    }

    /// The weapon that a unit gets for `name`.
    pub(crate) fn get(&self, name: &Name) -> Option<&Weapon<'a>> {
        self.by_name.get(name).map(|&index| &self.all[index])
    }

    /// How many are in force.
    pub(crate) fn len(&self) -> usize {
        self.by_name.len()
    }

    /// Every archived weapon with its fate, in load order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Weapon<'a>, Fate)> {
        self.all.iter().zip(self.fates.iter().copied())
    }
}

impl<'a> Weapon<'a> {
    fn new(file: File<'a>, section: Section<'_>) -> Weapon<'a> {
        let [id, title, model] = section.fields_named(["ID", "name", "model"]);
        let id =
            id.map(|field| Id { value: field.int(), line: field.line(), range: field.int_range() });
        // The game takes an empty name for the model of a lower slot that has none.
        let model = model.filter(|field| !field.bytes().is_empty());
        Weapon {
            name: Name::new(section.name()),
            title: title.map(|field| field.value().into_owned()),
            place: Place { file, line: section.line() },
            id: id.filter(|id| id.value != NO_ID),
            model: model.map(|field| (Name::new(field.value()), field.line())),
        }
    }

    /// Its ID, unless it has none or a negative one.
    pub(crate) fn slot(&self) -> Option<u32> {
        self.id.as_ref()?.value.try_into().ok()
    }
}
