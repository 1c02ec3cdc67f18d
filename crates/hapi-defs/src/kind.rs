//! The four kinds of definition.

use std::fmt;
use std::str::FromStr;

use crate::choice::{UnknownName, parse_choice};

/// What a definition defines. It displays in the plural, and parses in the singular too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Kind {
    /// Trees, rocks and wrecks.
    Features,
    /// Weapons and explosions.
    Weapons,
    /// Units and buildings.
    Units,
    /// Maps and missions.
    Maps,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 4] = [Kind::Features, Kind::Weapons, Kind::Units, Kind::Maps];

    /// `feature`, `weapon`, `unit` or `map`.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Features => "feature",
            Kind::Weapons => "weapon",
            Kind::Units => "unit",
            Kind::Maps => "map",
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
        parse_choice(&Kind::ALL, name).or_else(|_| parse_choice(&Kind::ALL, &format!("{name}s")))
    }
}
