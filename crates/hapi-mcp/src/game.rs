//! A registered game folder, and its latest mount.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use hapi_archive::ErrorKind;
use hapi_context::{Advisor, CommandLine, Invocation, Live, Snapshot};
use hapi_vfs::{Builder, Vfs};

use crate::error::assistant;
use crate::sandbox::Sandbox;
use crate::{Error, Result};

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) name: String,
    /// Whether the name is a context's alias.
    pub(crate) is_context: bool,
    /// The game folder, then its parents.
    folders: Vec<PathBuf>,
    live: Live<Mount>,
}

/// A game at one moment, as far as the sandbox lets it be seen.
#[derive(Debug)]
pub(crate) struct Mount {
    pub(crate) snapshot: Snapshot,
    /// The links that were left out because they lead outside the sandbox.
    pub(crate) withheld: Vec<PathBuf>,
    /// The mod that was last tried on it, and the game with that installed.
    tried: Mutex<Option<(PathBuf, Arc<Live>)>>,
}

impl Mount {
    pub(crate) fn new(vfs: Vfs, withheld: Vec<PathBuf>) -> Mount {
        Mount { snapshot: vfs.into(), withheld, tried: Mutex::default() }
    }

    /// The game as if `addition` were installed. It is kept while the mod stays the same, since a
    /// client asks again for each page and each filter.
    pub(crate) fn with(&self, addition: &Path) -> Result<Arc<Snapshot>> {
        let live = {
            let mut tried = self.tried.lock().unwrap_or_else(PoisonError::into_inner);
            tried.take_if(|(known, _)| known != addition);
            let new = || Arc::new(Live::new(self.snapshot.vfs().to_builder().with(addition)));
            Arc::clone(&tried.get_or_insert_with(|| (addition.to_owned(), new())).1)
        };
        Ok(live.current()?)
    }
}

impl Borrow<Snapshot> for Mount {
    fn borrow(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Game {
    pub(crate) fn new(name: &str, builder: Builder, folders: Vec<PathBuf>) -> Game {
        Game { name: name.to_owned(), is_context: false, folders, live: Live::new(builder) }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folders.first().map(PathBuf::as_path)
    }

    /// What words a remedy's action, so that a command in it names this game from any folder.
    pub(crate) fn advisor(&self) -> Advisor {
        let game = match self.folder() {
            Some(folder) if !self.is_context => CommandLine::default().path(folder),
            _ => CommandLine::default().option("--context", &self.name),
        };
        Advisor { invocation: Invocation { game, ..Invocation::default() }, ..assistant() }
    }

    /// The game as it is now.
    ///
    /// Each mount leaves out the links that lead outside the sandbox. No tool can then see a name
    /// or a byte from behind one, whatever it reads.
    pub(crate) fn mount(&self, sandbox: &Sandbox) -> Result<Arc<Mount>> {
        self.live.current_with(|builder| {
            let escapes = sandbox.escapes(&self.folders)?;
            let targets = escapes.iter().map(|escape| &escape.target);
            let vfs = targets.fold(builder.clone(), Builder::ignore).mount()?;
            // A link that was made just now would be in a mount that never looks stale.
            if sandbox.escapes(&self.folders)? != escapes {
                let changed = hapi_archive::Error::from(ErrorKind::Changed);
                return Err(Error::at(vfs.root())(changed.into()));
            }
            Ok(Mount::new(vfs, escapes.into_iter().map(|escape| escape.link).collect()))
        })
    }
}
