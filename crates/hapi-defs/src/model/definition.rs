//! One definition in force, and those that it displaced.

use std::borrow::Cow;
use std::fmt;

use hapi_vfs::{GamePath, Origin, Pattern};

use super::Text;
use crate::tdf::{Field, Section};
use crate::{Kind, Name, Subject};

/// The definition that a name leads to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Definition {
    /// What it defines.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub kind: Kind,
    /// The section's name, a unit's `UnitName`, or a map's file name without its extension.
    pub name: String,
    /// What players see: a unit's or weapon's `Name`, a feature's `Description` or a map's
    /// `missionname`.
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
    /// The section in force. A map's is its `[GlobalHeader]`.
    #[cfg_attr(feature = "serde", serde(rename = "fields"))]
    pub text: Text,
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
    /// Its section.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: Text,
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
    /// Its file is loose.
    Loose,
    /// It is a weapon with no ID, or one out of range.
    NoSlot,
    /// It is a unit whose `Copyright` or `Version` the game refuses.
    Refused,
    /// It is a unit that is listed after a file that ends the scan.
    PastScan,
}

impl Definition {
    pub(super) fn new(kind: Kind, name: &Name, text: &Text) -> Definition {
        let title_key = match kind {
            Kind::Features => "description",
            Kind::Weapons | Kind::Units => "name",
            Kind::Maps => "missionname",
        };
        Definition {
            kind,
            name: name.as_str().to_owned(),
            title: text.section().field(title_key).map(|field| field.value().into_owned()),
            id: None,
            file: text.file().path(),
            origin: text.file().source().origin(),
            line: text.section().line(),
            displaced: Vec::new(),
            text: text.clone(),
        }
    }

    /// The section in force, even where a file has several of this name.
    pub fn section(&self) -> Section<'_> {
        self.text.section()
    }

    /// The field that the game finds for `key`.
    pub fn field(&self, key: &str) -> Option<Field<'_>> {
        self.section().field(key)
    }

    /// That field's value.
    pub fn value(&self, key: &str) -> Option<Cow<'_, str>> {
        self.field(key).map(|field| field.value())
    }

    /// Whether `pattern` selects its name, or that of one that it displaced.
    pub fn matches(&self, pattern: &Pattern) -> bool {
        let mut names =
            std::iter::once(&self.name).chain(self.displaced.iter().map(|lost| &lost.name));
        names.any(|name| pattern.matches_text(name))
    }
}

impl Displaced {
    pub(super) fn new(name: &Name, text: &Text, reason: Reason) -> Displaced {
        Displaced {
            name: name.as_str().to_owned(),
            file: text.file().path(),
            origin: text.file().source().origin(),
            line: text.section().line(),
            reason,
            text: text.clone(),
        }
    }
}

impl From<&Definition> for Subject {
    fn from(definition: &Definition) -> Subject {
        Subject::defined(definition.kind, &definition.name)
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
            Reason::Loose => "the game loads it only from an archive",
            Reason::NoSlot => "it has no ID that the game has room for",
            Reason::Refused => "the game refuses its Copyright or its Version",
            Reason::PastScan => "the scan for units ends before it",
        })
    }
}
