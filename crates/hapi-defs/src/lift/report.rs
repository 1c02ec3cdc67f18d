//! What a lift takes along, and what it cannot.

use std::fmt;

use crate::{Category, Severity, Slot, Subject};

/// A definition that the archive holds.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Carried {
    /// What it is.
    pub kind: Category,
    /// Its name in the game that it comes from.
    pub name: String,
    /// Its name in the archive, if that differs.
    pub new_name: Option<String>,
    /// A weapon's ID in the archive, if that differs.
    pub new_id: Option<u32>,
}

/// A download entry that the archive holds.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GivenButton {
    /// The unit.
    pub unit: String,
    /// The builder.
    pub builder: String,
    /// The button.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub slot: Slot,
    /// Whether the builder stands in, because the target has none of the unit's own.
    pub stands_in: bool,
}

/// Something that is needed, and that neither game has. It displays as both ends of the need.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Lack {
    /// What it is.
    pub kind: Category,
    /// Its name or its path.
    pub name: String,
    /// The first thing that needs it.
    pub needed_by: String,
    /// How much that matters. A note does not stop a lift.
    pub severity: Severity,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) subject: Subject,
}

/// Something that the source has, and that stays out of the archive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LeftBehind {
    /// What it is.
    pub kind: Category,
    /// Its name or its path.
    pub name: String,
    /// Why.
    pub reason: Omission,
}

/// Why something is left behind. It displays as a sentence about several such things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Omission {
    /// It was asked for, and the target has another of its name.
    NameTaken,
    /// It was asked for, and the target has the same.
    AlreadyThere,
    /// It is needed, and the target has another of its name, which is used instead.
    Differs,
    /// It is a movement class, and its values are written into each unit instead.
    Inlined,
    /// It is part of a file that every game has one of.
    InSharedTable,
    /// It is a builder with no free button.
    NoFreeButton,
}

impl Carried {
    pub(super) fn name_in_archive(&self) -> &str {
        self.new_name.as_ref().unwrap_or(&self.name)
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, for {}", self.kind, self.name, self.needed_by)
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Omission::NameTaken => "Left out, since the target has others of these names",
            Omission::AlreadyThere => "Left out, since the target has them",
            Omission::Differs => "The target's own are used, though they differ",
            Omission::Inlined => "Written into each unit, since the target has no such class",
            Omission::InSharedTable => "Not carried, since that would override a file of the game",
            Omission::NoFreeButton => "These builders have no free button for some units",
        })
    }
}
