//! The game folder as it is now, and the reports on it, each made at most once.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hapi_archive::Entry;
use hapi_vfs::report::Stats;
use hapi_vfs::{Builder, GamePath, LiveVfs, Vfs};

use crate::catalog::Catalog;
use crate::failure::{Failure, Result};

#[derive(Debug)]
pub struct Site {
    game: LiveVfs,
    latest: Mutex<Option<Arc<Snapshot>>>,
}

impl Site {
    pub fn new(game: Builder, _workspace: Option<PathBuf>) -> Site {
        Site { game: LiveVfs::new(game), latest: Mutex::default() }
    }

    /// The same snapshot as before, unless the folder has changed.
    pub fn snapshot(&self) -> hapi_vfs::Result<Arc<Snapshot>> {
        let vfs = self.game.current()?;
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|snapshot| !Arc::ptr_eq(&snapshot.vfs, &vfs));
        Ok(Arc::clone(latest.get_or_insert_with(|| Arc::new(Snapshot::new(vfs)))))
    }
}

#[derive(Debug)]
pub struct Snapshot {
    pub vfs: Arc<Vfs>,
    pub catalog: Catalog,
    stats: OnceLock<Stats>,
    paths: OnceLock<Vec<GamePath>>,
}

impl Snapshot {
    fn new(vfs: Arc<Vfs>) -> Snapshot {
        Snapshot {
            catalog: Catalog::new(Arc::clone(&vfs)),
            vfs,
            stats: OnceLock::new(),
            paths: OnceLock::new(),
        }
    }

    pub fn stats(&self) -> &Stats {
        self.stats.get_or_init(|| Stats::new(&self.vfs))
    }

    /// The path of every file in the game, sorted.
    pub fn paths(&self) -> &[GamePath] {
        self.paths.get_or_init(|| {
            let mut paths: Vec<GamePath> = self.vfs.files().map(|file| file.path()).collect();
            paths.sort_unstable();
            paths
        })
    }

    /// The copy of `path` in the source with this key or, if the key is empty, the winner.
    pub fn copy(&self, path: &str, key: &str) -> Result<Entry<'_>> {
        if key.is_empty() {
            return Ok(self.vfs.file(path)?.entry());
        }
        let unreadable = || Failure::not_found(format_args!("{key} cannot be read as an archive."));
        Ok(self.catalog.get(key)?.tree().ok_or_else(unreadable)?.file(path)?)
    }
}
