//! Sorting one kind's sections into those in force, those displaced, and those that are just gone.

use foldhash::HashMap;
use hapi_formats::ota;
use hapi_vfs::File;

use super::reader::TextReader;
use super::units::{Rejection, UnitScan, short_name};
use super::weapons::{Fate, WeaponTable};
use super::{Absent, Definition, Displaced, Reason, Text};
use crate::{Kind, Name, Place, Result};

pub(super) struct Catalog {
    kind: Kind,
    in_force: HashMap<Name, Definition>,
    absent: Vec<Absent>,
}

impl Catalog {
    fn new(kind: Kind) -> Catalog {
        Catalog { kind, in_force: HashMap::default(), absent: Vec::new() }
    }

    /// Of features that share a name, the first wins. No two maps share one.
    pub(super) fn of_first(kind: Kind, sections: Vec<(Name, Text)>) -> Catalog {
        let mut catalog = Catalog::new(kind);
        catalog.in_force.reserve(sections.len());
        for (name, text) in sections {
            if catalog.in_force.contains_key(&name) {
                catalog.lose(&name, &text, Reason::ListedLater, None);
            } else {
                catalog.insert(&name, &text);
            }
        }
        catalog
    }

    pub(super) fn of_weapons(weapons: &WeaponTable) -> Catalog {
        let mut catalog = Catalog::new(Kind::Weapons);
        for (weapon, _) in weapons.iter().filter(|(_, fate)| *fate == Fate::InForce) {
            catalog.insert(&weapon.name, &weapon.text).id = weapon.slot();
        }
        for (&slot, fillers) in &weapons.slots {
            let keeper = &weapons.all[fillers[fillers.len() - 1]];
            for &index in fillers.iter().filter(|&&index| weapons.fates[index] != Fate::InForce) {
                let lost = &weapons.all[index];
                let namesake = catalog.in_force.get(&lost.name).map(|winner| winner.id);
                let is_other_id = namesake.is_some_and(|id| id != Some(slot));
                let reason = if is_other_id { Reason::OtherId } else { Reason::SameId };
                catalog.lose(&lost.name, &lost.text, reason, Some(keeper.text.place()));
                // A weapon that has no namesake in force also shows under the one that took its ID.
                if let Some(winner) =
                    catalog.in_force.get_mut(&keeper.name).filter(|_| namesake.is_none())
                {
                    winner.displaced.push(Displaced::new(&lost.name, &lost.text, reason));
                }
            }
        }
        for (weapon, _) in weapons.iter().filter(|(_, fate)| *fate == Fate::NoSlot) {
            catalog.lose(&weapon.name, &weapon.text, Reason::NoSlot, None);
        }
        for weapon in &weapons.loose {
            catalog.lose(&weapon.name, &weapon.text, Reason::Loose, None);
        }
        catalog
    }

    pub(super) fn of_units(scan: &UnitScan) -> Catalog {
        let mut catalog = Catalog::new(Kind::Units);
        for (givers, read_again) in scan.accepted() {
            let text = read_again.unwrap_or(&givers[0].text);
            let name = &givers.iter().find(|giver| giver.text == *text).unwrap_or(&givers[0]).name;
            catalog.insert(name, text);
            for giver in givers.iter().filter(|giver| giver.text != *text) {
                catalog.lose(&giver.name, &giver.text, Reason::OtherFile, None);
            }
        }
        for unit in scan.dropped() {
            let reason = match unit.rejections.first() {
                Some(Rejection::Loose) => Reason::Loose,
                Some(Rejection::Copyright | Rejection::Version) => Reason::Refused,
                Some(Rejection::VersionInDoubt) | None => Reason::PastScan,
            };
            catalog.lose(&unit.name, &unit.text, reason, None);
        }
        catalog
    }

    /// Adds what the overridden copies of `files` define, though the game never opens them.
    /// Gives the definitions, sorted, and what no name leads to.
    pub(super) fn finish(
        mut self,
        files: &[File<'_>],
        reader: &mut TextReader<'_>,
    ) -> Result<(Vec<Definition>, Vec<Absent>)> {
        let (kind, copies) =
            (self.kind, files.iter().flat_map(File::overridden).collect::<Vec<_>>());
        for (name, text) in reader.read_unopened(&copies, |file| named_sections(kind, &file))? {
            self.lose(
                &name,
                &text,
                Reason::FileOverridden,
                reader.vfs().get(text.file().path()).map(Place::from),
            );
        }
        let mut all: Vec<(Name, Definition)> = self.in_force.into_iter().collect();
        all.sort_unstable_by(|(a, first), (b, second)| (first.id, a).cmp(&(second.id, b)));
        Ok((all.into_iter().map(|(_, definition)| definition).collect(), self.absent))
    }

    fn insert(&mut self, name: &Name, text: &Text) -> &mut Definition {
        self.in_force.entry(name.clone()).or_insert(Definition::new(self.kind, name, text))
    }

    /// Files a loser under the definition of its name or, if there is none, as absent.
    fn lose(&mut self, name: &Name, text: &Text, reason: Reason, by: Option<Place<'_>>) {
        let lost = Displaced::new(name, text, reason);
        match self.in_force.get_mut(name) {
            Some(definition) => definition.displaced.push(lost),
            None => self.absent.push(Absent { kind: self.kind, lost, by: by.map(Into::into) }),
        }
    }
}

/// The sections of a whole file that define something of `kind`.
pub(super) fn named_sections(kind: Kind, file: &Text) -> Vec<(Name, Text)> {
    let named = |name: Option<Name>, text: Option<Text>| name.zip(text).into_iter().collect();
    match kind {
        Kind::Features | Kind::Weapons => {
            file.children().map(|text| (Name(text.section().name().into_owned()), text)).collect()
        }
        Kind::Units => {
            let unit = file.child("UNITINFO");
            named(
                unit.as_ref().and_then(|unit| unit.section().field("UnitName")).map(short_name),
                unit,
            )
        }
        Kind::Maps => {
            named(Some(Name(file.file().path().file_stem().to_owned())), file.child(ota::HEADER))
        }
    }
}
