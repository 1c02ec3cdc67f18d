//! Which game's rules a mount follows, and how they were picked.

use std::fmt;

use hapi_archive::{Game, GamePath};

use crate::{Language, Profile};

/// How Kingdoms picks between archives that hold the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Order {
    /// By extension, then by name; a later archive overrides an earlier one.
    #[default]
    Overlay,
    /// By each entry's date, newest first; equal dates go by archive order.
    Newest,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Order::Overlay => "overlay",
            Order::Newest => "newest",
        })
    }
}

/// Why a game, a profile or an order is in use. It displays as a short phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The caller chose it.
    Chosen,
    /// Nothing speaks for another.
    Default,
    /// Version 2 archives outnumber version 1.
    MostlyVersion2,
    /// This mod's first archive is present with the mod's folders, and no other mod is.
    FirstArchive(String),
    /// The first archives of all these mods are present, so none was picked.
    SeveralMods(Vec<String>),
    /// A mod's first archive of this name is present, but none of that mod's folders.
    FoldersMissing(String),
    /// No winner of the overlay order is older than the copy that the newest order picks.
    DatesAllowOverlay,
    /// The overlay order's winner is the older copy of this path, and perhaps of others.
    DatesContradictOverlay(GamePath),
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Basis::Chosen => f.write_str("as chosen"),
            Basis::Default => f.write_str("the default"),
            Basis::MostlyVersion2 => f.write_str("most archives are version 2"),
            Basis::FirstArchive(name) => write!(f, "{name} is present"),
            Basis::FoldersMissing(name) => {
                write!(f, "{name} is present, but none of its mod's folders")
            }
            Basis::DatesAllowOverlay => f.write_str("no stored date contradicts it"),
            Basis::DatesContradictOverlay(path) => {
                write!(f, "overlay would pick an older {path}")
            }
            Basis::SeveralMods(names) => {
                write!(f, "several mods are present: {}", names.join(", "))
            }
        }
    }
}

/// The rules that a [`Vfs`](crate::Vfs) was mounted by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub game: Game,
    /// Why that game.
    pub game_basis: Basis,
    /// The build of Total Annihilation. Kingdoms ignores it.
    pub profile: Profile,
    /// Why that profile.
    pub profile_basis: Basis,
    /// The order for Kingdoms. Total Annihilation ignores it.
    pub order: Order,
    /// Why that order.
    pub order_basis: Basis,
    /// The language whose folders the loaders try first.
    pub language: Language,
    /// Whether `.hpi` files past the tenth are left out, as at the game's first scan.
    pub first_scan: bool,
}

impl Rules {
    pub(crate) fn goes_by_date(&self) -> bool {
        (self.game, self.order) == (Game::Kingdoms, Order::Newest)
    }
}
