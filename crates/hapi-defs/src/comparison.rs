//! How two games differ, in their files and in what the loaders make of them.

use std::fmt;

use foldhash::HashMap;
use hapi_vfs::report::{Diff, Side};
use hapi_vfs::{Game, GamePath, Limits, Origin, Progress};

use crate::{Definition, Definitions, Kind, Name, Result};

/// The differences between two games or archives.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Comparison {
    /// The paths that differ.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub files: Diff,
    /// Between two Total Annihilation folders, the names that lead to different definitions. Equal
    /// files can still give these, by their order or by being loose.
    pub definitions: Vec<Change>,
}

/// A name that leads to another file or ID in one game than in the other, or to nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// What it names.
    pub kind: Kind,
    /// The name.
    pub name: String,
    /// Where it leads in the first game.
    pub a: Option<Target>,
    /// Where it leads in the second.
    pub b: Option<Target>,
}

/// Where a name leads.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Target {
    /// The file.
    pub file: GamePath,
    /// Its source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// A weapon's slot.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub id: Option<u32>,
}

impl Comparison {
    /// Compares every file and, for two Total Annihilation folders, every definition.
    pub fn new(
        a: Side<'_>,
        b: Side<'_>,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Comparison> {
        let definitions = match (a, b) {
            (Side::Game(a), Side::Game(b))
                if [a, b].iter().all(|vfs| vfs.rules().game == Game::TotalAnnihilation) =>
            {
                Definitions::load(a, progress)?.changes_to(&Definitions::load(b, progress)?)
            }
            _ => Vec::new(),
        };
        Ok(Comparison { files: Diff::new(a, b, limits, progress)?, definitions })
    }

    /// Whether the two are known to be the same.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.definitions.is_empty()
    }
}

impl Definitions {
    /// The names that lead elsewhere in `other`, by kind and name. Which source holds a file, and
    /// what else the file says, make no difference.
    pub fn changes_to(&self, other: &Definitions) -> Vec<Change> {
        self.changes_unless(other, |a, b| (&a.file, a.id) == (&b.file, b.id))
    }

    /// The names that only one of the two has, or whose definitions are not the same by `is_same`.
    pub(crate) fn changes_unless(
        &self,
        other: &Definitions,
        is_same: impl Fn(&Definition, &Definition) -> bool,
    ) -> Vec<Change> {
        let mut changes = Vec::new();
        for kind in Kind::ALL {
            let mut pairs = HashMap::<Name, [Option<&Definition>; 2]>::default();
            for (side, definitions) in [self, other].into_iter().enumerate() {
                for definition in definitions.of(kind) {
                    pairs.entry(Name(definition.name.clone())).or_default()[side] =
                        Some(definition);
                }
            }
            for (name, [a, b]) in pairs {
                if !a.zip(b).is_some_and(|(a, b)| is_same(a, b)) {
                    let name = name.as_str().to_owned();
                    changes.push(Change { kind, name, a: a.map(Target::of), b: b.map(Target::of) });
                }
            }
        }
        changes.sort_by(|a, b| (a.kind, Name(&a.name)).cmp(&(b.kind, Name(&b.name))));
        changes
    }
}

impl Target {
    fn of(definition: &Definition) -> Target {
        Target {
            file: definition.file.clone(),
            origin: definition.origin.clone(),
            id: definition.id,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.iter().try_for_each(|id| write!(f, "ID {id} in "))?;
        write!(f, "{} ({})", self.file, self.origin.source)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = [&self.a, &self.b]
            .map(|side| side.as_ref().map_or("not loaded".into(), Target::to_string));
        write!(f, "{} {}: {a} -> {b}", self.kind.noun(), self.name)
    }
}
