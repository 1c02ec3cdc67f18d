//! Which game's rules a mount follows, and how they were picked.

use std::fmt;

use hapi_archive::{Game, GamePath, Version};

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

/// Why a game or a profile is in use. It displays as a short phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The caller chose it.
    Chosen,
    /// Nothing speaks for another.
    Default,
    /// Version 2 archives outnumber version 1.
    MostlyVersion2,
    /// This mod's first archive is present, and no other's.
    FirstArchive(String),
    /// The first archives of all these mods are present, so none was picked.
    SeveralMods(Vec<String>),
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Basis::Chosen => f.write_str("as chosen"),
            Basis::Default => f.write_str("the default"),
            Basis::MostlyVersion2 => f.write_str("most archives are version 2"),
            Basis::FirstArchive(name) => write!(f, "{name} is present"),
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

pub(crate) fn detect_game(versions: impl Iterator<Item = Version>) -> (Game, Basis) {
    let lead_of_version_2: isize =
        versions.map(|version| if version == Version::V2 { 1 } else { -1 }).sum();
    if lead_of_version_2 > 0 {
        (Game::Kingdoms, Basis::MostlyVersion2)
    } else {
        (Game::TotalAnnihilation, Basis::Default)
    }
}

pub(crate) fn detect_profile(archives: &[&GamePath]) -> (Profile, Basis) {
    let stock = Profile::default();
    let is_present =
        |name: &str| archives.iter().any(|archive| archive.as_str().eq_ignore_ascii_case(name));
    let mods = Profile::built_in().filter(|profile| profile.first_archive != stock.first_archive);
    let present: Vec<Profile> = mods.filter(|profile| is_present(&profile.first_archive)).collect();
    match present.as_slice() {
        [] => (stock, Basis::Default),
        [only] => (only.clone(), Basis::FirstArchive(only.first_archive.clone())),
        several => (
            stock,
            Basis::SeveralMods(several.iter().map(|profile| profile.name.clone()).collect()),
        ),
    }
}
