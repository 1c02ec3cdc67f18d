//! What `~/.kbot` holds, and the rules that tie its contexts together.

mod context;
mod lineage;
mod store;

use std::collections::BTreeMap;
use std::env;
use std::path::Path;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

pub use self::context::{Context, GameChoice, from_root};
use self::context::{UnknownKeys, filled, or_default, trimmed};
pub use self::lineage::Lineage;
pub use self::store::decode_settings;
use crate::{Error, Result};

/// The user's named game folders.
///
/// As in the Go tool, `null` and `""` in the file mean absent, and keys may be in capitals.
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

/// The contexts as a report.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Listing {
    /// How many there are.
    pub count: usize,
    /// The alias of the one in use.
    pub current: Option<String>,
    /// Each of them, in alias order.
    pub contexts: Vec<Listed>,
    /// Why none is in use, although a setting names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// A [`Context`] in a [`Listing`].
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// Its name.
    pub alias: String,
    /// The game folder.
    pub path: Utf8PathBuf,
    /// Whose rules apply.
    pub game: String,
    /// The build of the game.
    pub version: Option<String>,
    /// The context below it.
    pub parent: Option<String>,
}

impl Contexts {
    /// The environment variable that overrides the current context.
    pub const OVERRIDE: &str = "KBOT_CONTEXT";

    /// The contexts in the user's home folder.
    pub fn load() -> Result<Contexts> {
        store::location().map_or_else(|| Ok(Contexts::default()), |file| store::read(&file))
    }

    /// Applies `change` to the user's contexts as they are now, and saves them unless it fails.
    pub fn update<T, E: From<Error>>(
        change: impl FnOnce(&mut Contexts) -> Result<T, E>,
    ) -> Result<T, E> {
        store::update(&store::location().ok_or(Error::NoHome)?, change)
    }

    /// The alias in [`Self::OVERRIDE`], unless it is blank.
    pub fn overriding_alias() -> Option<String> {
        trimmed(&env::var_os(Contexts::OVERRIDE)?.to_string_lossy())
    }

    /// Every context, in alias order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Context)> {
        self.contexts.iter().map(|(alias, context)| (alias.as_str(), context))
    }

    /// Whether a context has this alias.
    pub fn has(&self, alias: &str) -> bool {
        self.contexts.contains_key(alias)
    }

    /// The context of this alias.
    pub fn get(&self, alias: &str) -> Result<&Context> {
        self.contexts.get(alias).ok_or_else(|| Error::Unknown {
            alias: alias.to_owned(),
            known: self.contexts.keys().cloned().collect(),
        })
    }

    /// The alias of the first context whose folder is `folder`, however the two are spelled.
    pub fn at(&self, folder: &Path) -> Option<&str> {
        let is_there = |context: &Context| {
            context.path.is_dir() && same_file::is_same_file(&context.path, folder).unwrap_or(false)
        };
        self.iter().find(|(_, context)| is_there(context)).map(|(alias, _)| alias)
    }

    /// The alias that the settings ask for, whether or not a context has it.
    pub fn wanted(&self) -> Option<String> {
        Contexts::overriding_alias().or_else(|| self.current.clone())
    }

    /// The alias of the context in use: the overriding one, or else the current one.
    pub fn active(&self) -> Result<Option<String>> {
        let Some(alias) = self.wanted() else { return Ok(None) };
        let is_overridden = Contexts::overriding_alias().is_some();
        let setting = if is_overridden { Contexts::OVERRIDE } else { "\"current\" in .kbot" };
        // Falling back would quietly answer for another game.
        self.get(&alias).map_err(|error| error.about(setting))?;
        Ok(Some(alias))
    }

    /// The alias that the file marks as current, if a context has it.
    pub fn current(&self) -> Option<&str> {
        self.current.as_deref().filter(|alias| self.has(alias))
    }

    /// Marks a context as current.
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

    /// Forgets a context, unless another is layered above it.
    pub fn remove(&mut self, alias: &str) -> Result<()> {
        self.get(alias)?;
        let children: Vec<String> =
            self.children(alias).filter(|child| *child != alias).map(String::from).collect();
        if !children.is_empty() {
            return Err(Error::IsParent { alias: alias.to_owned(), children });
        }
        self.contexts.remove(alias);
        self.current.take_if(|current| current == alias);
        Ok(())
    }

    /// The context of this alias, with its parents.
    pub fn lineage<'a>(&'a self, alias: &'a str) -> Result<Lineage<'a>> {
        Lineage::of(alias, |alias| self.get(alias))
    }

    /// The contexts as a report.
    pub fn listing(&self) -> Listing {
        let listed = self.iter().map(|(alias, context)| {
            let Context { path, game, version, parent, .. } = context.clone();
            Listed { alias: alias.to_owned(), path, game, version, parent }
        });
        let active = self.active();
        Listing {
            count: self.contexts.len(),
            problem: active.as_ref().err().map(Error::to_string),
            current: active.unwrap_or_default(),
            contexts: listed.collect(),
        }
    }

    fn children(&self, alias: &str) -> impl Iterator<Item = &str> {
        self.iter()
            .filter(move |(_, context)| context.parent.as_deref() == Some(alias))
            .map(|(child, _)| child)
    }
}
