//! The names that lead to different definitions in two games.

use std::fmt;

use foldhash::HashMap;
use hapi_vfs::GamePath;
use hapi_vfs::report::Holder;

use crate::{Definition, Definitions, Kind, Name};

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
    pub origin: Holder,
    /// A weapon's slot.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub id: Option<u32>,
}

impl Definitions {
    /// The names that lead elsewhere in `other`, by kind and name. Which source holds a file, and
    /// what else the file says, make no difference.
    pub fn changes_to(&self, other: &Definitions) -> Vec<Change> {
        changes(self.targets(), other.targets())
    }

    /// The names that only one of the two has, or whose definitions are not the same by `is_same`.
    pub(crate) fn changes_unless(
        &self,
        other: &Definitions,
        is_same: impl Fn(&Definition, &Definition) -> bool,
    ) -> Vec<Change> {
        let pairs = pair_up(self.by_name(), other.by_name()).into_iter();
        let differing = pairs.filter(|(_, [a, b])| !a.zip(*b).is_some_and(|(a, b)| is_same(a, b)));
        differing
            .map(|(key, sides)| Change::new(key, sides.map(|side| side.map(Target::of))))
            .collect()
    }

    pub(super) fn by_name(&self) -> impl Iterator<Item = (Key, &Definition)> {
        let all = Kind::ALL.into_iter().flat_map(|kind| self.of(kind));
        all.map(|definition| ((definition.kind, Name(definition.name.clone())), definition))
    }

    pub(super) fn targets(&self) -> Vec<(Key, Target)> {
        self.by_name().map(|(key, definition)| (key, Target::of(definition))).collect()
    }
}

/// What a definition is known by.
pub(super) type Key = (Kind, Name);

/// What each side has for each key, in the order of the keys.
pub(super) fn pair_up<K: Ord + std::hash::Hash, T>(
    a: impl IntoIterator<Item = (K, T)>,
    b: impl IntoIterator<Item = (K, T)>,
) -> Vec<(K, [Option<T>; 2])> {
    let mut pairs: HashMap<_, _> =
        a.into_iter().map(|(key, value)| (key, [Some(value), None])).collect();
    for (key, value) in b {
        pairs.entry(key).or_insert([None, None])[1] = Some(value);
    }
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    pairs
}

pub(super) fn changes(a: Vec<(Key, Target)>, b: Vec<(Key, Target)>) -> Vec<Change> {
    let differs = |(_, sides): &(Key, [Option<Target>; 2])| {
        let [a, b] = sides.each_ref().map(|side| side.as_ref().map(|to| (&to.file, to.id)));
        a != b
    };
    pair_up(a, b).into_iter().filter(differs).map(|(key, sides)| Change::new(key, sides)).collect()
}

impl Change {
    fn new((kind, Name(name)): Key, [a, b]: [Option<Target>; 2]) -> Change {
        Change { kind, name, a, b }
    }
}

impl Target {
    pub(super) fn of(definition: &Definition) -> Target {
        Target {
            file: definition.file.clone(),
            origin: definition.origin.clone().into(),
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
