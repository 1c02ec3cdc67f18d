use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use hapi_context::{Context, Contexts, GameChoice};
use hapi_vfs::Profile;

use crate::ui;

/// Give a game folder a name
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot ctx add C:\\Games\\TA --alias ta --game totala")]
pub struct Args {
    /// The game folder
    pub path: PathBuf,
    /// Its name
    #[arg(long, value_parser = Context::parse_alias)]
    pub alias: String,
    /// Whose rules apply
    #[arg(long, ignore_case = true, value_parser = game_parser())]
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
        let is_current = Contexts::update(|contexts| {
            self.apply(contexts)?;
            anyhow::Ok(contexts.current() == Some(&self.alias))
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
        let context = Context::new(&self.path, self.game, self.version.as_deref())?
            .above(self.parent.as_deref().unwrap_or_default());
        let idle_version = context.version.clone().filter(|_| context.profile().is_none());
        contexts.put(&self.alias, context)?;
        if contexts.current().is_none() {
            contexts.set_current(&self.alias)?;
        }
        if let Some(version) = idle_version {
            let names = Vec::from_iter(Profile::built_in().map(|profile| profile.name));
            ui::note(format_args!(
                "\"{version}\" is no profile, so it is only a label and the profile will be \
                 detected; the profiles are {}",
                names.join(", ")
            ));
        }
        Ok(())
    }
}

fn game_parser() -> impl TypedValueParser<Value = GameChoice> {
    let described = GameChoice::ALL.map(|choice| {
        PossibleValue::new(choice.name()).help(match choice {
            GameChoice::Totala => "Total Annihilation",
            GameChoice::Takingdoms => "TA: Kingdoms",
            GameChoice::Custom => "The parent's game, or else detected from the archives",
        })
    });
    PossibleValuesParser::new(described).try_map(|name| name.parse::<GameChoice>())
}
