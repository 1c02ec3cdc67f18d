//! The values that differ between two definitions of one name.

use std::fmt;

use super::definitions::pair_up;
use crate::words::excerpt;
use crate::{Category, Definition, Definitions, Name};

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

/// The changes to the definitions that both games have, and that are `wanted`.
pub(super) fn changes(
    a: &Definitions,
    b: &Definitions,
    wanted: impl Fn(&Definition) -> bool,
) -> Vec<FieldChange> {
    let pairs = pair_up(a.by_name(), b.by_name()).into_iter().filter_map(|(_, [a, b])| a.zip(b));
    let differing = pairs.filter(|(a, b)| a.section().body() != b.section().body());
    let mut changes: Vec<_> =
        differing.filter(|(a, b)| wanted(a) && wanted(b)).flat_map(between).collect();
    // Units matter most, and a map can differ in thousands of placements.
    changes.sort_by_key(|change| change.kind);
    changes
}

fn between((a, b): (&Definition, &Definition)) -> Vec<FieldChange> {
    let [old, new] = [a, b]
        .map(|side| side.all_fields().into_iter().map(|(key, field)| (Name(key), field.value())));
    let differing = pair_up(old, new).into_iter().filter(|(_, [old, new])| old != new);
    let change = |(Name(key), values): (Name, [Option<std::borrow::Cow<'_, str>>; 2])| {
        let ([a, b], kind, name) =
            (values.map(|own| own.map(String::from)), b.kind.into(), b.name.clone());
        FieldChange { kind, name, key, a, b }
    };
    differing.map(change).collect()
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
