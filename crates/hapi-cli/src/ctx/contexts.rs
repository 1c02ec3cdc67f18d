//! What `~/.kbot` holds, and the rules that tie its contexts together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use hapi_vfs::{Builder, Game, Profile, Vfs};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Deserializer, Serialize};

/// The environment variable that overrides the current context.
pub const OVERRIDE: &str = "KBOT_CONTEXT";

/// What other tools keep in the file.
type UnknownKeys = IndexMap<String, serde_json::Value>;

/// The whole file. As in the Go tool, `null` and `""` mean absent, and keys may be in capitals.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, expecting = "an object with \"current\" and \"contexts\"")]
pub struct Contexts {
    #[serde(alias = "Current", alias = "CURRENT", deserialize_with = "filled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    current: Option<String>,
    #[serde(alias = "Contexts", alias = "CONTEXTS", deserialize_with = "or_default")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    contexts: BTreeMap<String, Context>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// A named game folder.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, expecting = "an object with \"path\" and \"game\"")]
pub struct Context {
    #[serde(alias = "Path", alias = "PATH", deserialize_with = "or_default")]
    pub path: PathBuf,
    /// Kept as text, so that a game that we do not know spoils only its own context.
    #[serde(alias = "Game", alias = "GAME", deserialize_with = "or_default")]
    pub game: String,
    #[serde(alias = "Version", alias = "VERSION", deserialize_with = "filled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(alias = "Parent", alias = "PARENT", deserialize_with = "filled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(flatten)]
    pub unknown: UnknownKeys,
}

/// The game of a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum GameChoice {
    /// Total Annihilation
    Totala,
    /// TA: Kingdoms
    Takingdoms,
    /// The parent's game, or else detected from the archives
    Custom,
}

impl fmt::Display for GameChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no variant is skipped").get_name())
    }
}

/// A context, then its parent, and so on.
pub struct Lineage<'a> {
    members: Vec<(&'a str, &'a Context)>,
    game: Option<Game>,
}

impl Contexts {
    /// Every context, in alias order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Context)> {
        self.contexts.iter().map(|(alias, context)| (alias.as_str(), context))
    }

    pub fn has(&self, alias: &str) -> bool {
        self.contexts.contains_key(alias)
    }

    pub fn get(&self, alias: &str) -> Result<&Context> {
        self.contexts.get(alias).ok_or_else(|| {
            let known: Vec<&str> = self.iter().map(|(alias, _)| alias).collect();
            if known.is_empty() {
                anyhow!("no context is named \"{alias}\"; add one with `kbot ctx add`")
            } else {
                anyhow!("no context is named \"{alias}\"; the contexts are {}", known.join(", "))
            }
        })
    }

    /// The alias of the context in use: the one that [`OVERRIDE`] names, or else the current one.
    pub fn active(&self) -> Result<Option<String>> {
        let (alias, setting) = match (overriding_alias(), &self.current) {
            (Some(alias), _) => (alias, OVERRIDE),
            (None, Some(alias)) => (alias.clone(), "\"current\" in .kbot"),
            (None, None) => return Ok(None),
        };
        // Falling back would quietly answer for another game.
        self.get(&alias).context(setting)?;
        Ok(Some(alias))
    }

    pub fn current(&self) -> Option<&str> {
        self.current.as_deref().filter(|alias| self.has(alias))
    }

    pub fn set_current(&mut self, alias: &str) -> Result<()> {
        self.get(alias)?;
        self.current = Some(alias.to_owned());
        Ok(())
    }

    /// Adds or replaces a context, keeping what other tools have stored in it.
    pub fn put(&mut self, alias: &str, mut context: Context) -> Result<()> {
        if let Some(replaced) = self.contexts.remove(alias) {
            context.unknown = replaced.unknown;
        }
        self.contexts.insert(alias.to_owned(), context);
        // A new game or parent here also changes the lineage of every descendant.
        let mut affected = vec![alias];
        while let Some(alias) = affected.pop() {
            self.lineage(alias)?;
            affected.extend(self.children(alias));
        }
        Ok(())
    }

    pub fn remove(&mut self, alias: &str) -> Result<()> {
        self.get(alias)?;
        let children: Vec<&str> = self.children(alias).filter(|child| *child != alias).collect();
        ensure!(
            children.is_empty(),
            "\"{alias}\" is the parent of {}; first run `kbot ctx set-parent {} none`",
            children.join(", "),
            children[0]
        );
        self.contexts.remove(alias);
        self.current.take_if(|current| current == alias);
        Ok(())
    }

    fn children(&self, alias: &str) -> impl Iterator<Item = &str> {
        self.iter()
            .filter(move |(_, context)| context.parent.as_deref() == Some(alias))
            .map(|(child, _)| child)
    }

    /// Follows the parents of `alias`, refusing a missing one, a cycle and a mix of games.
    pub fn lineage<'a>(&'a self, alias: &'a str) -> Result<Lineage<'a>> {
        let mut members = vec![(alias, self.get(alias)?)];
        let mut seen = IndexSet::from([alias]);
        while let Some(&(child, Context { parent: Some(parent), .. })) = members.last() {
            if !seen.insert(parent) {
                let chain = Vec::from_iter(seen).join(" -> ");
                bail!("parents cannot form a cycle: {chain} -> {parent}");
            }
            let context = self.get(parent).with_context(|| format!("the parent of \"{child}\""))?;
            members.push((parent, context));
        }
        let mut decided: Option<(&str, Game)> = None;
        for &(alias, context) in &members {
            let Some(game) = context.game().with_context(|| format!("context \"{alias}\""))? else {
                continue;
            };
            let (first, first_game) = *decided.get_or_insert((alias, game));
            ensure!(
                game == first_game,
                "\"{first}\" ({first_game}) cannot be layered above \"{alias}\" ({game})"
            );
        }
        Ok(Lineage { members, game: decided.map(|(_, game)| game) })
    }
}

impl Context {
    fn game(&self) -> Result<Option<Game>> {
        match GameChoice::from_str(self.game.trim(), true) {
            Ok(GameChoice::Totala) => Ok(Some(Game::TotalAnnihilation)),
            Ok(GameChoice::Takingdoms) => Ok(Some(Game::Kingdoms)),
            Ok(GameChoice::Custom) => Ok(None),
            Err(_) if self.game.is_empty() => Ok(None),
            Err(_) => bail!("the game is \"{}\", not totala, takingdoms or custom", self.game),
        }
    }
}

impl Lineage<'_> {
    /// The game folder, then each parent's.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.members.iter().map(|(_, context)| context.path.as_path())
    }

    /// A mount of the context above its parents, by its game and profile.
    pub fn builder(&self) -> Result<Builder> {
        if let Some((alias, context)) = self.members.iter().find(|(_, own)| !own.path.is_dir()) {
            let path = context.path.to_string_lossy();
            // JSON reads the "\t" of "C:\ta" as a tab.
            let remedy = if path.contains(char::is_control) {
                "in .kbot, write each backslash twice"
            } else {
                "name a folder with --dir, or mend the context with `kbot ctx add --replace`"
            };
            bail!("context \"{alias}\": there is no folder \"{path}\"; {remedy}");
        }
        let (_, own) = self.members[0];
        let builder = self.folders().skip(1).fold(Vfs::builder(&own.path), Builder::parent);
        // A parent's version is not inherited: a mod above stock 3.1c must still be detected.
        let profile = own.version.as_deref().and_then(Profile::named);
        let builder = profile.into_iter().fold(builder, Builder::profile);
        Ok(self.game.into_iter().fold(builder, Builder::game))
    }
}

/// The alias in [`OVERRIDE`], unless it is blank.
pub fn overriding_alias() -> Option<String> {
    trimmed(&env::var_os(OVERRIDE)?.to_string_lossy())
}

/// `text` without the space around it, unless that leaves nothing.
pub fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn filled<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    or_default(deserializer).map(|text: String| trimmed(&text))
}

fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
