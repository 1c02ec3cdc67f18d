use std::fmt;
use std::path::Path;

use hapi_context::{Contexts, GameChoice, Listed, Listing};
use hapi_vfs::{Builder, Limits};

use crate::game::Game;
use crate::sandbox::Sandbox;
use crate::{Error, Result};

/// The tools, and the folders that they may touch. A new one may touch none.
#[derive(Default)]
pub struct Server {
    pub(crate) sandbox: Sandbox,
    pub(crate) games: Vec<Game>,
    pub(crate) limits: Limits,
    default_game: Option<String>,
    read_contexts: Option<Box<dyn Fn() -> hapi_context::Result<Contexts> + Send + Sync>>,
}

impl Server {
    /// Registers a game. `folders` are those that `builder` mounts, the game folder first; the
    /// server may touch all of them. Nothing is mounted until a tool needs it.
    pub fn add_game(
        &mut self,
        name: &str,
        builder: Builder,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<()> {
        if self.games.iter().any(|game| game.name == name) {
            return Err(Error::DuplicateGame(name.to_owned()));
        }
        let allowed = folders.into_iter().map(|folder| self.sandbox.allow(folder.as_ref()));
        self.games.push(Game::new(name, builder, allowed.collect::<Result<_>>()?));
        Ok(())
    }

    /// Registers one of the user's `contexts`, above its parents, as a game named by its alias.
    pub fn add_context(&mut self, contexts: &Contexts, alias: &str) -> Result<()> {
        let lineage = contexts.lineage(alias)?;
        self.add_game(alias, lineage.builder()?.limits(self.limits), lineage.folders())?;
        self.games.last_mut().expect("it was just added").is_context = true;
        Ok(())
    }

    /// Lets tools read files in a further folder, and write to it.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<()> {
        self.sandbox.allow(folder.as_ref()).map(drop)
    }

    /// Picks the game for calls that name none. Without this, only a sole game is the default.
    pub fn set_default_game(&mut self, name: &str) {
        self.default_game = Some(name.to_owned());
    }

    /// Sets the limits for archives that are opened by their path, and for contexts added later.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Sets what reads the contexts at each call. They give access to no folder.
    pub fn set_contexts(
        &mut self,
        read: impl Fn() -> hapi_context::Result<Contexts> + Send + Sync + 'static,
    ) {
        self.read_contexts = Some(Box::new(read));
    }

    /// The user's contexts, and the other registered games as if they were contexts too.
    pub(crate) fn contexts(&self) -> Result<Listing> {
        let contexts = self.read_contexts.as_ref().map(|read| read()).transpose()?;
        let mut listing = contexts.map(|contexts| contexts.listing()).unwrap_or_default();
        for game in self.games.iter().filter(|game| !game.is_context) {
            listing.contexts.retain(|context| context.alias != game.name);
            listing.contexts.push(Listed {
                alias: game.name.clone(),
                path: game.folder().unwrap_or(Path::new("")).to_string_lossy().as_ref().into(),
                game: GameChoice::Custom.to_string(),
                version: None,
                parent: None,
            });
        }
        if let Some(default) = self.game(None).ok().filter(|game| !game.is_context) {
            (listing.current, listing.problem) = (Some(default.name.clone()), None);
        }
        Ok(Listing { count: listing.contexts.len(), ..listing })
    }

    /// The game that a call's `game_data` means.
    pub(crate) fn game(&self, name: Option<&str>) -> Result<&Game> {
        let names = || Vec::from_iter(self.games.iter().map(|game| game.name.as_str())).join(", ");
        let name = name.or(self.default_game.as_deref());
        let why = match (name, self.games.as_slice()) {
            (_, []) => "no game folder is registered; start the server with --game-data".to_owned(),
            (None, [only]) => return Ok(only),
            (None, _) => format!("set game_data to one of {}", names()),
            (Some(name), games) => match games.iter().find(|game| game.name == name) {
                Some(game) => return Ok(game),
                None => format!("no game folder is named \"{name}\"; there are {}", names()),
            },
        };
        Err(Error::NoGame(why))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("sandbox", &self.sandbox).finish_non_exhaustive()
    }
}
