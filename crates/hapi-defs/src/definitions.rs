//! The definitions in force, as plain data.

use std::fmt;
use std::str::FromStr;

use foldhash::HashMap;
use hapi_vfs::{File, GamePath, Origin, Pattern, Progress, Skipped, Vfs};

use crate::code::parse_name;
use crate::load::{DefinitionFiles, Fate, Features, Place, TextReader, Units, Weapons};
use crate::name::Name;
use crate::{Finding, Result, UnknownName};

/// What a definition defines. It displays and parses in the plural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Kind {
    /// Trees, rocks and wrecks.
    Features,
    /// Weapons and explosions.
    Weapons,
    /// Units and buildings.
    Units,
}

/// The features, weapons and units that the game would load.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Definitions {
    /// Sorted by name.
    pub features: Vec<Definition>,
    /// Sorted by ID.
    pub weapons: Vec<Definition>,
    /// Sorted by name.
    pub units: Vec<Definition>,
    /// The files that cannot be read to their end. The game would stop there; these lists go on.
    pub problems: Vec<Finding>,
}

/// The definition that a name leads to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Definition {
    /// The section's name, or a unit's `UnitName`.
    pub name: String,
    /// What players see: a unit's or weapon's `Name`, or a feature's `Description`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub title: Option<String>,
    /// A weapon's slot.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub id: Option<u32>,
    /// Its file.
    pub file: GamePath,
    /// That file's source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The line of its section, from 1.
    pub line: u32,
    /// What the game would have loaded without it.
    pub displaced: Vec<Displaced>,
}

/// A definition that lost.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Displaced {
    /// Its name, which differs from the winner's after a clash of weapon IDs.
    pub name: String,
    /// Its file.
    pub file: GamePath,
    /// That file's source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The line of its section, from 1.
    pub line: u32,
    /// The rule by which it lost.
    pub reason: Reason,
}

/// Why a definition lost. It displays as a phrase for a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// Another source holds a file of the same path.
    FileOverridden,
    /// A feature of its name is listed earlier.
    ListedLater,
    /// A weapon with its ID is loaded later.
    SameId,
    /// A weapon of its name has another ID.
    OtherId,
    /// Its `UnitName` leads to another file.
    OtherFile,
}

impl Definitions {
    /// Runs the game's loaders, on all cores. It fails for Kingdoms, whose loaders are not known.
    pub fn load(vfs: &Vfs, progress: &dyn Progress) -> Result<Definitions> {
        let (files, profile) = (DefinitionFiles::of(vfs)?, &vfs.rules().profile);
        let mut reader = TextReader::new(progress);
        let mut features = of_features(&Features::load(&files.features, &mut reader)?);
        let mut weapons = of_weapons(&Weapons::load(&files.weapons, profile, &mut reader)?);
        let mut units = of_units(&Units::load(&files.units, profile, &mut reader)?);
        let problems = reader.findings.drain(..).filter(Finding::is_error).collect();

        features.add_overridden(Kind::Features, &files.features, &mut reader)?;
        weapons.add_overridden(Kind::Weapons, &files.weapons, &mut reader)?;
        units.add_overridden(Kind::Units, &files.units, &mut reader)?;
        Ok(Definitions {
            features: features.sorted(),
            weapons: weapons.sorted(),
            units: units.sorted(),
            problems,
        })
    }

    /// All of one kind.
    pub fn of(&self, kind: Kind) -> &[Definition] {
        match kind {
            Kind::Features => &self.features,
            Kind::Weapons => &self.weapons,
            Kind::Units => &self.units,
        }
    }

    /// The one that `name` leads to, in any case. This searches the whole list.
    pub fn get(&self, kind: Kind, name: &str) -> Option<&Definition> {
        self.of(kind).iter().find(|definition| definition.name.eq_ignore_ascii_case(name))
    }

    /// Those that [match](Definition::matches) `pattern` or, if none does, those whose title does.
    /// So `ARM*` does not bring in every unit that is "Armored".
    pub fn find(&self, kind: Kind, pattern: &Pattern) -> Vec<&Definition> {
        let all = self.of(kind).iter();
        let by_name: Vec<_> =
            all.clone().filter(|definition| definition.matches(pattern)).collect();
        if !by_name.is_empty() {
            return by_name;
        }
        let is_match = |title: &str| pattern.matches(&GamePath::new(title));
        all.filter(|definition| definition.title.as_deref().is_some_and(is_match)).collect()
    }

    /// The first archive that is not mounted and has a file for a unit that `pattern` names, and
    /// that file.
    pub fn unmounted_unit<'a>(vfs: &'a Vfs, pattern: &Pattern) -> Option<(&'a Skipped, GamePath)> {
        vfs.skipped().iter().find_map(|archive| {
            let units = archive.tree()?.get(&vfs.rules().profile.folders.units)?;
            let file = units.children().map(|entry| entry.path()).find(|path| {
                path.has_extension("fbi") && pattern.matches(&path.file_stem().into())
            });
            Some((archive, file?))
        })
    }
}

impl Definition {
    /// Whether `pattern` selects its name, or that of one that it displaced.
    pub fn matches(&self, pattern: &Pattern) -> bool {
        let mut names =
            std::iter::once(&self.name).chain(self.displaced.iter().map(|lost| &lost.name));
        names.any(|name| pattern.matches(&GamePath::new(name)))
    }
}

impl Displaced {
    fn new(name: &Name, place: Place<'_>, reason: Reason) -> Displaced {
        let (file, origin) = (place.file.path(), place.file.source().origin());
        Displaced { name: name.as_str().to_owned(), file, origin, line: place.line, reason }
    }
}

/// One kind's definitions, while what they displaced is gathered.
#[derive(Default)]
struct Table(HashMap<Name, Definition>);

impl Table {
    fn insert(&mut self, name: &Name, title: Option<&str>, place: Place<'_>) -> &mut Definition {
        self.0.entry(name.clone()).or_insert(Definition {
            name: name.as_str().to_owned(),
            title: title.map(str::to_owned),
            id: None,
            file: place.file.path(),
            origin: place.file.source().origin(),
            line: place.line,
            displaced: Vec::new(),
        })
    }

    /// Adds a loser to the definition of the same name, if there is one.
    fn displace(&mut self, name: &Name, place: Place<'_>, reason: Reason) {
        if let Some(definition) = self.0.get_mut(name) {
            definition.displaced.push(Displaced::new(name, place, reason));
        }
    }

    /// Adds what the overridden copies of `files` define, though the game never opens them.
    fn add_overridden(
        &mut self,
        kind: Kind,
        files: &[File<'_>],
        reader: &mut TextReader<'_>,
    ) -> Result<()> {
        let copies: Vec<File<'_>> = files.iter().flat_map(File::overridden).collect();
        let hidden = reader.read(&copies, |file, document| {
            let named = document.root().sections().filter_map(|section| {
                let name = if kind == Kind::Units {
                    section.field("UnitName")?.value()
                } else {
                    section.name()
                };
                Some((Name::new(name), Place { file, line: section.line() }))
            });
            named.collect()
        })?;
        hidden.iter().for_each(|(name, place)| self.displace(name, *place, Reason::FileOverridden));
        Ok(())
    }

    fn sorted(self) -> Vec<Definition> {
        let mut all: Vec<Definition> = self.0.into_values().collect();
        all.sort_by_cached_key(|definition| (definition.id, definition.name.to_ascii_uppercase()));
        all
    }
}

fn of_features(features: &Features<'_>) -> Table {
    let mut table = Table::default();
    for feature in features.in_force.values() {
        table.insert(&feature.name, feature.description.as_deref(), feature.place);
    }
    for lost in &features.duplicates {
        table.displace(&lost.name, lost.place, Reason::ListedLater);
    }
    table
}

fn of_weapons(weapons: &Weapons<'_>) -> Table {
    let in_force_for = |index: usize| match weapons.fates[index] {
        Fate::InForce => Some(index),
        Fate::Redefined(other) => (weapons.fates[other] == Fate::InForce).then_some(other),
        Fate::Lost(_) | Fate::NoSlot => None,
    };
    let mut displaced = vec![Vec::new(); weapons.all.len()];
    for fillers in weapons.slots.values() {
        let of_keeper = fillers.last().copied().and_then(in_force_for);
        for &index in fillers {
            if let Some(winner) =
                in_force_for(index).or(of_keeper).filter(|&winner| winner != index)
            {
                let lost = &weapons.all[index];
                let is_same_id =
                    weapons.all[winner].slot() == lost.slot() || in_force_for(index).is_none();
                let reason = if is_same_id { Reason::SameId } else { Reason::OtherId };
                displaced[winner].push(Displaced::new(&lost.name, lost.place, reason));
            }
        }
    }
    let mut table = Table::default();
    for ((weapon, fate), displaced) in weapons.iter().zip(displaced) {
        if fate == Fate::InForce {
            let definition = table.insert(&weapon.name, weapon.title.as_deref(), weapon.place);
            (definition.id, definition.displaced) = (weapon.slot(), displaced);
        }
    }
    table
}

fn of_units(units: &Units<'_>) -> Table {
    let mut table = Table::default();
    for (unit, givers) in units.in_force() {
        let name = if unit.name == givers[0].name { &unit.name } else { &givers[0].name };
        let others = givers.iter().filter(|giver| giver.place != unit.place);
        table.insert(name, unit.title.as_deref(), unit.place).displaced = others
            .map(|giver| Displaced::new(&giver.name, giver.place, Reason::OtherFile))
            .collect();
    }
    table
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 3] = [Kind::Features, Kind::Weapons, Kind::Units];

    /// `feature`, `weapon` or `unit`.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Features => "feature",
            Kind::Weapons => "weapon",
            Kind::Units => "unit",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.noun())
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Kind, UnknownName> {
        parse_name(&Kind::ALL, name)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::FileOverridden => "its file is overridden",
            Reason::ListedLater => "the first feature listed wins",
            Reason::SameId => "the last weapon loaded keeps the ID",
            Reason::OtherId => "a name leads to the lowest ID that holds it",
            Reason::OtherFile => "a unit is read from the file that UnitName names",
        })
    }
}
