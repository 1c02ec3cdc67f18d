//! A user's own profile.

use hapi_archive::{Extension, GamePath};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::{Folders, Profile};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    name: Option<String>,
    #[serde(default, deserialize_with = "built_in")]
    base: Profile,
    #[serde(default, deserialize_with = "archive_name")]
    first_archive: Option<String>,
    max_units: Option<u32>,
    max_weapon_id: Option<u32>,
    #[serde(default, deserialize_with = "version")]
    max_version: Option<(u32, u32)>,
    #[serde(default)]
    folders: FolderChanges,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct FolderChanges {
    units: Option<FolderName>,
    weapons: Option<FolderName>,
    download: Option<FolderName>,
    gamedata: Option<FolderName>,
    guis: Option<FolderName>,
    unitpics: Option<FolderName>,
}

/// A blank or padded name would quietly match no file.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct FolderName(String);

impl TryFrom<String> for FolderName {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<FolderName, Self::Error> {
        let name = GamePath::new(typed.trim()).to_string();
        if name.is_empty() { Err("expected a folder's name") } else { Ok(FolderName(name)) }
    }
}

/// Why a text is not a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ProfileError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl Profile {
    /// Reads a profile that says how it differs from a built-in `base`, which is 3.1c by default.
    /// It is called `name` unless it names itself.
    ///
    /// ```
    /// let text = "base = '3.9.02'\nfirst_archive = 'mine.gp3'\n[folders]\nunits = 'unitsM'";
    /// let profile = hapi_vfs::Profile::from_toml("mine", text)?;
    /// assert_eq!(profile.folders.units, "unitsM");
    /// assert_eq!(profile.folders.weapons, "weapons");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_toml(name: &str, text: &str) -> Result<Profile, ProfileError> {
        let changes: Changes = toml::from_str(text).map_err(|error| {
            // The error's own display quotes the file, control characters and all.
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            ProfileError {
                line: before.split(|&byte| byte == b'\n').count(),
                message: error.message().replace(char::is_control, " "),
            }
        })?;
        let (base, renamed) = (changes.base, changes.folders);
        Ok(Profile {
            name: changes.name.unwrap_or_else(|| name.to_owned()),
            first_archive: changes.first_archive.unwrap_or(base.first_archive),
            folders: Folders {
                units: renamed.units.map_or(base.folders.units, |name| name.0),
                weapons: renamed.weapons.map_or(base.folders.weapons, |name| name.0),
                download: renamed.download.map_or(base.folders.download, |name| name.0),
                gamedata: renamed.gamedata.map_or(base.folders.gamedata, |name| name.0),
                guis: renamed.guis.map_or(base.folders.guis, |name| name.0),
                unitpics: renamed.unitpics.map_or(base.folders.unitpics, |name| name.0),
            },
            max_units: changes.max_units.or(base.max_units),
            max_weapon_id: changes.max_weapon_id.or(base.max_weapon_id),
            max_version: changes.max_version.or(base.max_version),
        })
    }
}

fn built_in<'de, D: Deserializer<'de>>(value: D) -> Result<Profile, D::Error> {
    Profile::named(&String::deserialize(value)?).ok_or_else(|| {
        let names: Vec<String> = Profile::built_in().map(|profile| profile.name).collect();
        D::Error::custom(format_args!("expected one of {}", names.join(", ")))
    })
}

fn archive_name<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let name = GamePath::new(String::deserialize(value)?.trim());
    if name.names().count() == 1 && Extension::of(&name).is_some() {
        Ok(Some(name.to_string()))
    } else {
        Err(D::Error::custom("expected an archive's file name, such as \"mymod.gp3\""))
    }
}

fn version<'de, D: Deserializer<'de>>(value: D) -> Result<Option<(u32, u32)>, D::Error> {
    const EXPECTED: &str = "expected a version with one decimal and no quotes, such as 3.1";
    let tenths = f64::deserialize(value).map_err(|_| D::Error::custom(EXPECTED))? * 10.0;
    let whole_tenths = tenths.round() as u32;
    if (tenths - f64::from(whole_tenths)).abs() < 1e-6 {
        Ok(Some((whole_tenths / 10, whole_tenths % 10)))
    } else {
        Err(D::Error::custom(EXPECTED))
    }
}
