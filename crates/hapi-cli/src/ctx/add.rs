use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::contexts::{Context, GameChoice, trimmed};
use super::{Contexts, store};
use crate::ui;

/// Give a game folder a name
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot ctx add C:\\Games\\TA --alias ta --game totala")]
pub struct Args {
    /// The game folder
    pub path: PathBuf,
    /// Its name
    #[arg(long, value_parser = parse_alias)]
    pub alias: String,
    /// Whose rules apply
    #[arg(long, ignore_case = true)]
    pub game: GameChoice,
    /// The build of the game; one that names a profile selects it
    #[arg(long)]
    pub version: Option<String>,
    /// A context to mount below this one
    #[arg(long, value_name = "ALIAS")]
    pub parent: Option<String>,
    /// Replace the context of that name, if there is one
    #[arg(long)]
    pub replace: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_current = store::update(|contexts| {
            self.apply(contexts)?;
            Ok(contexts.current() == Some(&self.alias))
        })?;
        ui::note(format_args!("saved the context \"{}\"", self.alias));
        if is_current {
            super::announce_current(&self.alias);
        }
        Ok(())
    }

    pub fn apply(&self, contexts: &mut Contexts) -> Result<()> {
        ensure!(
            self.replace || !contexts.has(&self.alias),
            "the context \"{}\" exists; use --replace to replace it",
            self.alias
        );
        let context = Context {
            path: game_folder(&self.path).with_context(|| self.path.display().to_string())?,
            game: self.game.to_string(),
            version: self.version.as_deref().and_then(trimmed),
            parent: self.parent.as_deref().and_then(super::parent_alias),
            ..Context::default()
        };
        contexts.put(&self.alias, context)?;
        if contexts.current().is_none() {
            contexts.set_current(&self.alias)?;
        }
        Ok(())
    }
}

/// `path` from the root. Links stay as they are, so that the context follows one that is moved.
fn game_folder(path: &Path) -> Result<PathBuf> {
    ensure!(path.metadata()?.is_dir(), "not a folder; name the folder that holds the archives");
    let path: PathBuf = path::absolute(path)?.components().collect();
    // Only Unix leaves `..` in, because what it means there depends on the links before it.
    let goes_up = path.components().any(|name| name == Component::ParentDir);
    Ok(if goes_up { path.canonicalize()? } else { path })
}

pub fn parse_alias(alias: &str) -> Result<String> {
    let is_unfit = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '/' | '\\');
    ensure!(!alias.is_empty() && !alias.contains(is_unfit), "an alias is one word, with no slash");
    ensure!(alias != super::NO_PARENT, "that word stands for no context at all");
    Ok(alias.to_owned())
}
