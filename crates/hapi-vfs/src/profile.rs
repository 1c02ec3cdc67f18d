//! The names and limits that big mods patch into the executable.

/// What one build of Total Annihilation looks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// What users call it.
    pub name: String,
    /// The archive that mounts ahead of all others.
    pub first_archive: String,
    /// Where its loaders look.
    pub folders: Folders,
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

const STOCK_FOLDERS: [&str; 6] = ["units", "weapons", "download", "gamedata", "guis", "unitpics"];

#[rustfmt::skip]
const BUILT_IN: [(&str, &str, [&str; 6]); 6] = [
    ("3.1c",       "rev31.gp3",  STOCK_FOLDERS),
    ("3.9.02",     "rev31.gp3",  STOCK_FOLDERS),
    ("prota",      "ProTA.gp3",  ["units",  "weaponP", "downloadP",  "gamedatP", "guiP", "unitpicsP"]),
    ("escalation", "TAESC.gp3",  ["unitsE", "weaponE", "downloadsE", "gamedatE", "guiE", "unitpicE"]),
    ("mayhem",     "mayhem.gp3", ["units",  "WeaponM", "downloadsM", "gamedata", "guiM", "unitpicM"]),
    ("zero",       "TAZ31.gp3",  ["ZUnits", "ZWeapon", "ZBuildMenu", "ZGameDat", "ZGui", "ZUnitPic"]),
];

impl Profile {
    /// The profiles that need no file, starting with the stock game's.
    pub fn built_in() -> impl Iterator<Item = Profile> {
        BUILT_IN.into_iter().map(Profile::from_row)
    }

    /// The built-in profile of that name, in any case.
    pub fn named(name: &str) -> Option<Profile> {
        Profile::built_in().find(|profile| profile.name.eq_ignore_ascii_case(name))
    }

    fn from_row((name, first_archive, folders): (&str, &str, [&str; 6])) -> Profile {
        let [units, weapons, download, gamedata, guis, unitpics] = folders.map(String::from);
        let folders = Folders { units, weapons, download, gamedata, guis, unitpics };
        Profile { name: name.into(), first_archive: first_archive.into(), folders }
    }
}

impl Default for Profile {
    /// The stock game, 3.1c.
    fn default() -> Profile {
        Profile::from_row(BUILT_IN[0])
    }
}
