//! The values that differ between two definitions of one name.

use std::fmt;

use hapi_vfs::Filter;

use super::definitions::{Key, pair_up};
use crate::model::all_fields;
use crate::words::excerpt;
use crate::{Category, Definitions, Kind, Name, Reason, Text};

/// A key whose value differs. It displays as `ARMPW MaxDamage 250 > 300`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FieldChange {
    /// What has the key.
    pub kind: Category,
    /// Its name.
    pub name: String,
    /// The key, after those of any subsections. JSON has it in lower case.
    #[cfg_attr(feature = "serde", serde(serialize_with = "in_lower_case"))]
    pub key: String,
    /// Its value in the first game.
    pub a: Option<String>,
    /// Its value in the second.
    pub b: Option<String>,
}

/// The changes to the definitions that both games have, in the files that `filter` takes.
pub(super) fn changes(a: &Definitions, b: &Definitions, filter: &Filter) -> Vec<FieldChange> {
    let pairs = pair_up(sections(a), sections(b)).into_iter();
    let mut changes = Vec::new();
    for ((kind, name), [a, b]) in pairs.filter_map(|(key, [a, b])| Some((key, [a?, b?]))) {
        let is_wanted = [a, b].iter().all(|text| filter.matches(&text.file().path()));
        if a.section().body() == b.section().body() || !is_wanted {
            continue;
        }
        let [old, new] = [a, b].map(|text| {
            all_fields(text.section())
                .into_iter()
                .map(|(key, field)| (Name(key), field.value().into_owned()))
        });
        for (Name(key), [a, b]) in pair_up(old, new).into_iter().filter(|(_, [a, b])| a != b) {
            changes.push(FieldChange { kind: kind.into(), name: name.to_string(), key, a, b });
        }
    }
    // Units matter most, and a map can differ in thousands of placements.
    changes.sort_by_key(|change| change.kind);
    changes
}

/// The definitions in force, and those that would be if they were packed, as in a work folder.
fn sections(game: &Definitions) -> impl Iterator<Item = (Key, &Text)> {
    let absent = Kind::ALL.into_iter().flat_map(|kind| game.absent(kind));
    let loose = absent.filter(|absent| absent.lost.reason == Reason::Loose);
    let loose =
        loose.map(|absent| ((absent.kind, Name(absent.lost.name.clone())), &absent.lost.text));
    loose.chain(game.by_name().map(|(key, definition)| (key, &definition.text)))
}

#[cfg(feature = "serde")]
fn in_lower_case<S: serde::Serializer>(key: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&key.to_ascii_lowercase())
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = [&self.a, &self.b].map(|value| match value.as_deref() {
            None => "(none)".into(),
            Some("") => "(empty)".into(),
            Some(value) => excerpt(value),
        });
        write!(f, "{} {} {a} > {b}", excerpt(&self.name), self.key)
    }
}
