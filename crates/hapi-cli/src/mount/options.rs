//! The options that say what to mount, and by which rules.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use hapi_context::Contexts;
use hapi_vfs::{Builder, Game, Language, Limits, Order, Vfs};

use super::profile::ProfileOption;
use crate::status::UsageError;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Mount options")]
pub struct MountOptions {
    /// The game folder [default: the context in use, or else the current folder]
    #[arg(
        short = 'C',
        long = "dir",
        visible_alias = "vfs",
        id = "game_folder",
        global = true,
        value_name = "DIR"
    )]
    pub dir: Option<PathBuf>,
    /// A context to mount instead of the one in use
    #[arg(long, global = true, value_name = "ALIAS")]
    pub context: Option<String>,
    /// Whose rules apply [default: the context's, or else Kingdoms if most archives are version 2]
    #[arg(long, global = true, ignore_case = true)]
    game: Option<GameName>,
    /// A disc, whose .hpi files mount after the first ten; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    disc: Vec<PathBuf>,
    /// Leave out the .hpi files past the tenth, as the game's first scan does
    #[arg(long, global = true)]
    first_scan: bool,
    /// How Kingdoms picks between copies [default: overlay, unless the stored dates contradict it]
    #[arg(long, global = true, ignore_case = true)]
    order: Option<OrderName>,
    #[command(flatten)]
    profile: ProfileOption,
    /// The language that the game is started in, whose folders its loaders try first [default: english]
    #[arg(long, global = true, value_name = "NAME")]
    language: Option<Language>,
    /// As if this archive were in the folder; a folder counts as a .ufo, a .zip as its archives; may be repeated
    #[arg(long, global = true, value_name = "ARCHIVE|DIR|ZIP")]
    with: Vec<PathBuf>,
    /// As if this archive were gone; may be repeated
    #[arg(long, global = true, value_name = "NAME")]
    without: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GameName {
    Totala,
    Takingdoms,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum OrderName {
    Overlay,
    Newest,
}

impl MountOptions {
    /// A builder for the folder that a command's `operand` or these options name; failing that,
    /// for the context in use or the current folder.
    pub fn builder(&self, operand: Option<&Path>, limits: Limits) -> Result<Builder> {
        if operand.is_some() && self.dir.is_some() {
            bail!(named_twice());
        }
        let builder = match (operand.or(self.dir.as_deref()), &self.context) {
            (Some(_), Some(_)) => {
                bail!(UsageError::new("name a game folder or a context, not both"))
            }
            (Some(folder), None) => Vfs::builder(folder),
            (None, Some(alias)) => Contexts::load()?.lineage(alias)?.builder()?,
            (None, None) => default_builder()?,
        };
        Ok(self.apply(builder, limits))
    }

    /// Sets everything but the folder. What is given here overrides what a context says.
    pub fn apply(&self, builder: Builder, limits: Limits) -> Builder {
        let mut builder = builder.limits(limits).first_scan(self.first_scan);
        if let Some(order) = self.order {
            builder = builder.order(match order {
                OrderName::Overlay => Order::Overlay,
                OrderName::Newest => Order::Newest,
            });
        }
        if let Some(game) = self.game {
            builder = builder.game(match game {
                GameName::Totala => Game::TotalAnnihilation,
                GameName::Takingdoms => Game::Kingdoms,
            });
        }
        builder = self.profile.chosen().into_iter().fold(builder, Builder::profile);
        builder = self.language.iter().cloned().fold(builder, Builder::language);
        builder = self.disc.iter().fold(builder, Builder::disc);
        builder = self.with.iter().fold(builder, Builder::with);
        self.without.iter().fold(builder, Builder::without)
    }
}

fn default_builder() -> Result<Builder> {
    let contexts = Contexts::load()?;
    match contexts.active()? {
        Some(alias) => Ok(contexts.lineage(&alias)?.builder()?),
        None => Ok(Vfs::builder(".")),
    }
}

pub(super) fn named_twice() -> UsageError {
    UsageError::new("name the game folder once: as an operand or with --dir")
}
