//! A section's fields as the game finds them, with the repeats that it passes over left out.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::Definition;
use crate::Name;
use crate::tdf::{Field, Section};
use crate::words::excerpt;

/// What a key of a section leads to.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// The last field with that key.
    Field(Field<'a>),
    /// The first subsection of that name, unless a field has the name too.
    Section(Section<'a>),
}

/// The keys of `section` in file order, with fields before subsections.
pub fn values(section: Section<'_>) -> IndexMap<Name, Value<'_>, RandomState> {
    let fields =
        section.fields().map(|field| (Name(field.key().into_owned()), Value::Field(field)));
    let mut values: IndexMap<_, _, _> = fields.collect();
    for inner in section.sections() {
        values.entry(Name(inner.name().into_owned())).or_insert(Value::Section(inner));
    }
    values
}

impl Definition {
    /// Every field that the game finds, under keys that [`Definitions::value`](crate::Definitions::value) takes, such as
    /// `DAMAGE.default`.
    pub fn all_fields(&self) -> Vec<(String, Field<'_>)> {
        all_fields(self.section())
    }

    /// The same for a reader: only as deep as a map's schemas, without the long lists in those.
    pub fn outline(&self) -> Vec<(String, Cow<'_, str>)> {
        let mut fields = Vec::new();
        flatten(self.section(), "", 1, &mut fields);
        fields.into_iter().map(|(key, field)| (key, field.value())).collect()
    }
}

/// Whether the game finds the same values in both, but for the keys in `except`.
pub(crate) fn have_same_fields<'a>(a: Section<'a>, b: Section<'a>, except: &[&str]) -> bool {
    let by_key = |section| {
        let fields = all_fields(section).into_iter().map(|(key, field)| (Name(key), field.bytes()));
        let compared = fields.filter(|(key, _)| except.iter().all(|other| *key != Name(other)));
        compared.collect::<foldhash::HashMap<_, _>>()
    };
    a.body() == b.body() || by_key(a) == by_key(b)
}

pub(crate) fn all_fields(section: Section<'_>) -> Vec<(String, Field<'_>)> {
    let mut fields = Vec::new();
    flatten(section, "", usize::MAX, &mut fields);
    fields
}

fn flatten<'a>(
    section: Section<'a>,
    prefix: &str,
    depth: usize,
    fields: &mut Vec<(String, Field<'a>)>,
) {
    for (key, value) in values(section) {
        // A long name would otherwise be repeated for every field below it.
        let key = format!("{prefix}{}", excerpt(key.as_str()));
        match value {
            Value::Field(field) => fields.push((key, field)),
            Value::Section(inner) if depth > 0 => flatten(inner, &(key + "."), depth - 1, fields),
            Value::Section(_) => {}
        }
    }
}

/// Keys are in lower case, values are strings, and subsections are objects.
#[cfg(feature = "serde")]
impl serde::Serialize for Value<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Value::Field(field) => serializer.serialize_str(&field.value()),
            Value::Section(section) => serializer.collect_map(
                values(section)
                    .into_iter()
                    .map(|(key, value)| (key.as_str().to_ascii_lowercase(), value)),
            ),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for super::Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::Section(self.section()).serialize(serializer)
    }
}
