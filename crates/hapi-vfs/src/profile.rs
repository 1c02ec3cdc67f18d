//! The names and limits that big mods patch into the executable.

#[cfg(feature = "serde")]
mod file;

use hapi_archive::{GamePath, Name};

#[cfg(feature = "serde")]
pub use file::ProfileError;

/// What one build of Total Annihilation looks for, and how much it has room for.
///
/// A limit is `None` where it is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// What users call it.
    pub name: String,
    /// The archive that mounts ahead of all others.
    pub first_archive: String,
    /// Where its loaders look.
    pub folders: Folders,
    /// How many units it has room for.
    pub max_units: Option<u32>,
    /// The highest weapon `ID`.
    pub max_weapon_id: Option<u32>,
    /// The newest unit `Version` that it loads, as the whole number and the tenths.
    pub max_version: Option<(u32, u32)>,
}

/// The folders that a [`Profile`] can rename. A renamed folder has no fallback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Unit definitions.
    pub units: String,
    /// Weapon definitions.
    pub weapons: String,
    /// Additions to build menus.
    pub download: String,
    /// Sides, movement classes and other tables.
    pub gamedata: String,
    /// Menus.
    pub guis: String,
    /// Build pictures.
    pub unitpics: String,
}

/// The most units, the highest weapon ID and the newest unit version.
type Ceilings = (Option<u32>, Option<u32>, Option<(u32, u32)>);

/// A profile's name, first archive, limits and folders.
type Row = (&'static str, &'static str, Ceilings, [&'static str; 6]);

const STOCK: Ceilings = (
    Some(Profile::STOCK_MAX_UNITS),
    Some(Profile::STOCK_MAX_WEAPON_ID),
    Some(Profile::STOCK_MAX_VERSION),
);
const PATCHED: Ceilings = (Some(15_999), Some(15_999), None);
/// In these builds, room for more weapons is a setting.
const MODDED: Ceilings = (Some(15_999), None, None);

const STOCK_FOLDERS: [&str; 6] = ["units", "weapons", "download", "gamedata", "guis", "unitpics"];

#[rustfmt::skip]
const BUILT_IN: [Row; 8] = [
    ("3.1c",       "rev31.gp3",  STOCK,   STOCK_FOLDERS),
    ("3.9.02",     "rev31.gp3",  PATCHED, STOCK_FOLDERS),
    ("prota",      "ProTA.gp3",  MODDED,  ["units",  "weaponP", "downloadP",  "gamedatP", "guiP", "unitpicsP"]),
    ("escalation", "TAESC.gp3",  MODDED,  ["unitsE", "weaponE", "downloadsE", "gamedatE", "guiE", "unitpicE"]),
    ("mayhem",     "mayhem.gp3", MODDED,  ["units",  "WeaponM", "downloadsM", "gamedata", "guiM", "unitpicM"]),
    ("zero",       "TAZ31.gp3",  MODDED,  ["ZUnits", "ZWeapon", "ZBuildMenu", "ZGameDat", "ZGui", "ZUnitPic"]),
    ("prota-4.5",     "ProTA.gp3", MODDED, ["units", "weapons", "downloadsP", "gamedata", "guis", "unitpics"]),
    ("mayhem-10.9.2", "may31.gp3", MODDED, ["units", "weapons", "downloadsM", "gamedata", "guis", "unitpics"]),
];

impl Profile {
    /// [`max_units`](Self::max_units) in 3.1c.
    pub const STOCK_MAX_UNITS: u32 = 511;
    /// [`max_weapon_id`](Self::max_weapon_id) in 3.1c.
    pub const STOCK_MAX_WEAPON_ID: u32 = 255;
    /// [`max_version`](Self::max_version) in 3.1c.
    pub const STOCK_MAX_VERSION: (u32, u32) = (3, 1);

    /// The profiles that need no file, starting with the stock game's.
    pub fn built_in() -> impl Iterator<Item = Profile> {
        BUILT_IN.into_iter().map(Profile::from_row)
    }

    /// The built-in profile of that name, in any case.
    pub fn named(name: &str) -> Option<Profile> {
        Profile::built_in().find(|profile| Name(&profile.name) == Name(name))
    }

    /// Whether `archive` is the one that it mounts ahead of all others.
    pub(crate) fn starts_with(&self, archive: &GamePath) -> bool {
        *archive == GamePath::new(&self.first_archive)
    }

    /// The built-in profile that a first archive belongs to. Releases of one mod share that name,
    /// so it is the release that has the most of its renamed folders present, and at least one.
    pub(crate) fn owner_of(
        archive: &GamePath,
        has_folder: impl Fn(&str) -> bool,
    ) -> Option<Profile> {
        let stock = Profile::default();
        if stock.starts_with(archive) {
            return Some(stock);
        }
        let present = |&(.., folders): &Row| {
            let renamed = folders.into_iter().filter(|folder| !STOCK_FOLDERS.contains(folder));
            renamed.filter(|folder| has_folder(folder)).count()
        };
        let releases = BUILT_IN.into_iter().filter(|row| *archive == GamePath::new(row.1));
        releases.filter(|row| present(row) > 0).rev().max_by_key(present).map(Profile::from_row)
    }

    fn from_row((name, first_archive, ceilings, folders): Row) -> Profile {
        let [units, weapons, download, gamedata, guis, unitpics] = folders.map(String::from);
        let folders = Folders { units, weapons, download, gamedata, guis, unitpics };
        let (max_units, max_weapon_id, max_version) = ceilings;
        Profile {
            name: name.into(),
            first_archive: first_archive.into(),
            folders,
            max_units,
            max_weapon_id,
            max_version,
        }
    }
}

impl Default for Profile {
    /// The stock game, 3.1c.
    fn default() -> Profile {
        Profile::from_row(BUILT_IN[0])
    }
}
