//! One named game folder, as the file holds it.

use std::path::{self, Component, Path, PathBuf};
use std::str::FromStr;
use std::{fmt, io};

use camino::Utf8PathBuf;
use hapi_archive::Name;
use hapi_vfs::{Game, Profile};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Error, Result};

/// What other tools keep in the file.
pub(super) type UnknownKeys = IndexMap<String, serde_json::Value>;

/// A named game folder.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, expecting = "an object with \"path\" and \"game\"")]
pub struct Context {
    /// The game folder.
    #[serde(alias = "Path", alias = "PATH", deserialize_with = "or_default")]
    pub path: Utf8PathBuf,
    /// A [`GameChoice`]. It is kept as text, so that an unknown game spoils only its own context.
    #[serde(alias = "Game", alias = "GAME", deserialize_with = "or_default")]
    pub game: String,
    /// The build of the game, which may name a [`profile`](Self::profile).
    #[serde(alias = "Version", alias = "VERSION", deserialize_with = "filled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The alias of the context that is mounted below this one.
    #[serde(alias = "Parent", alias = "PARENT", deserialize_with = "filled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(flatten)]
    pub(super) unknown: UnknownKeys,
}

impl Context {
    /// What stands for a parent's alias to say that there is none.
    pub const NO_PARENT: &str = "none";

    /// A context for `folder`, which must exist.
    pub fn new(folder: &Path, game: GameChoice, version: Option<&str>) -> Result<Context> {
        Ok(Context {
            path: stored_path(folder).map_err(|error| error.about(folder.display()))?,
            game: game.to_string(),
            version: version.and_then(trimmed),
            ..Context::default()
        })
    }

    /// The same context above `parent`, or above nothing if that is blank or [`Self::NO_PARENT`].
    #[must_use]
    pub fn above(self, parent: &str) -> Context {
        Context { parent: trimmed(parent).filter(|alias| alias != Context::NO_PARENT), ..self }
    }

    /// `text`, if it can be the alias of a new context.
    pub fn parse_alias(text: &str) -> Result<String> {
        let is_unfit = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '/' | '\\');
        if text.is_empty() || text.contains(is_unfit) || text == Context::NO_PARENT {
            return Err(Error::UnfitAlias);
        }
        Ok(text.to_owned())
    }

    /// The built-in profile that its version names, if any.
    pub fn profile(&self) -> Option<Profile> {
        self.version.as_deref().and_then(Profile::named)
    }

    pub(super) fn game(&self) -> Result<Option<Game>> {
        if self.game.is_empty() {
            return Ok(None);
        }
        Ok(match self.game.parse()? {
            GameChoice::Totala => Some(Game::TotalAnnihilation),
            GameChoice::Takingdoms => Some(Game::Kingdoms),
            GameChoice::Custom => None,
        })
    }
}

fn stored_path(folder: &Path) -> Result<Utf8PathBuf> {
    if !folder.metadata()?.is_dir() {
        return Err(Error::NotAFolder);
    }
    from_root(folder)?.try_into().map_err(|_| Error::PathNotUnicode)
}

/// `path` from the root, so that its ancestors are the folders that it lies in. Links stay as they
/// are where they can, so that a context follows a link that is pointed elsewhere.
pub fn from_root(path: &Path) -> io::Result<PathBuf> {
    let path: PathBuf = path::absolute(path)?.components().collect();
    // Only Unix leaves `..` in, because what it means there depends on the links before it.
    let goes_up = path.components().any(|name| name == Component::ParentDir);
    if goes_up { path.canonicalize() } else { Ok(path) }
}

/// The game of a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameChoice {
    /// Total Annihilation.
    Totala,
    /// TA: Kingdoms.
    Takingdoms,
    /// The parent's game, or else the one detected from the archives.
    Custom,
}

impl GameChoice {
    /// Every choice.
    pub const ALL: [GameChoice; 3] =
        [GameChoice::Totala, GameChoice::Takingdoms, GameChoice::Custom];

    /// How the file and the command line spell it.
    pub fn name(self) -> &'static str {
        match self {
            GameChoice::Totala => "totala",
            GameChoice::Takingdoms => "takingdoms",
            GameChoice::Custom => "custom",
        }
    }
}

impl From<Game> for GameChoice {
    fn from(game: Game) -> GameChoice {
        if game == Game::Kingdoms { GameChoice::Takingdoms } else { GameChoice::Totala }
    }
}

impl FromStr for GameChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameChoice> {
        let is_named = |choice: &GameChoice| Name(choice.name()) == Name(text.trim());
        GameChoice::ALL.into_iter().find(is_named).ok_or_else(|| Error::UnknownGame(text.into()))
    }
}

impl fmt::Display for GameChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// `text` without the space around it, unless that leaves nothing.
pub(super) fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub(super) fn filled<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    or_default(deserializer).map(|text: String| trimmed(&text))
}

pub(super) fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
