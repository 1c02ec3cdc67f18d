//! A registered game folder, and its latest mount.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use hapi_archive::ErrorKind;
use hapi_defs::{Check, Definitions};
use hapi_vfs::{Access, Builder, Vfs};

use crate::sandbox::Sandbox;
use crate::{Error, Result};

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) name: String,
    builder: Builder,
    /// The game folder, then its parents.
    folders: Vec<PathBuf>,
    latest: Mutex<Option<Arc<Mount>>>,
}

/// A game as it was at one moment, with the reports that are too slow to make for each page.
#[derive(Debug)]
pub(crate) struct Mount {
    pub(crate) vfs: Vfs,
    /// The links that were left out because they lead outside the sandbox.
    pub(crate) withheld: Vec<PathBuf>,
    pub(crate) definitions: Cached<Definitions>,
    pub(crate) check: Cached<Check>,
}

/// A report that the first caller makes while the others wait. A failure is not kept.
#[derive(Debug)]
pub(crate) struct Cached<T>(Mutex<Option<Arc<T>>>);

impl<T> Cached<T> {
    pub(crate) fn get_or_make<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let report = slot.take().map_or_else(|| make().map(Arc::new), Ok)?;
        Ok(Arc::clone(slot.insert(report)))
    }
}

impl Game {
    pub(crate) fn new(name: &str, builder: Builder, folders: Vec<PathBuf>) -> Game {
        let builder = builder.access(Access::Positional);
        Game { name: name.to_owned(), builder, folders, latest: Mutex::new(None) }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folders.first().map(PathBuf::as_path)
    }

    /// The game as it is now.
    ///
    /// Unlike a [`LiveVfs`](hapi_vfs::LiveVfs), it works out anew for each mount which links to
    /// leave out. No tool can then see a name or a byte from behind one, whatever it reads.
    pub(crate) fn mount(&self, sandbox: &Sandbox) -> Result<Arc<Mount>> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest().clone();
        if let Some(mount) = known.filter(|mount| !mount.vfs.is_stale()) {
            return Ok(mount);
        }
        let escapes = sandbox.escapes(&self.folders)?;
        let targets = escapes.iter().map(|escape| &escape.target);
        let vfs = targets.fold(self.builder.clone(), Builder::ignore).mount()?;
        // A link that was made just now would be in a mount that never looks stale.
        if sandbox.escapes(&self.folders)? != escapes {
            return Err(Error::at(vfs.root())(
                hapi_archive::Error::from(ErrorKind::Changed).into(),
            ));
        }
        let mount = Mount {
            vfs,
            withheld: escapes.into_iter().map(|escape| escape.link).collect(),
            definitions: Cached(Mutex::new(None)),
            check: Cached(Mutex::new(None)),
        };
        Ok(Arc::clone(latest().insert(Arc::new(mount))))
    }
}
