//! The game folder as it is now, and the reports on it, each made at most once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hapi_archive::Entry;
use hapi_defs::{Check, Definitions};
use hapi_vfs::report::Stats;
use hapi_vfs::{Builder, GamePath, LiveVfs, Source, Vfs};

use crate::catalog::Catalog;
use crate::failure::{Failure, Result};
use crate::workspace::Packed;

#[derive(Debug)]
pub struct Site {
    game: Follower,
    /// The mod's folder, and the game with it installed.
    workspace: Option<(PathBuf, Follower)>,
}

impl Site {
    pub fn new(game: Builder, workspace: Option<PathBuf>) -> Site {
        let installed =
            |folder: PathBuf| (folder.clone(), Follower::new(game.clone().with(folder)));
        Site { workspace: workspace.map(installed), game: Follower::new(game) }
    }

    /// This looks at the disk, so a request calls it once.
    pub fn snapshot(&self) -> hapi_vfs::Result<Arc<Snapshot>> {
        self.game.snapshot()
    }

    /// The mod's folder, and a snapshot of the game with it installed.
    pub fn workspace(&self) -> Result<Option<(&Path, Arc<Snapshot>)>> {
        let Some((folder, game)) = &self.workspace else { return Ok(None) };
        Ok(Some((folder, game.snapshot()?)))
    }
}

/// Gives the same snapshot until the folder changes.
#[derive(Debug)]
struct Follower {
    live: LiveVfs,
    latest: Mutex<Option<Arc<Snapshot>>>,
}

impl Follower {
    fn new(game: Builder) -> Follower {
        Follower { live: LiveVfs::new(game), latest: Mutex::default() }
    }

    fn snapshot(&self) -> hapi_vfs::Result<Arc<Snapshot>> {
        let vfs = self.live.current()?;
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
    check: OnceLock<hapi_defs::Result<Check>>,
    definitions: OnceLock<hapi_defs::Result<Definitions>>,
    packed: Mutex<Option<Packed>>,
}

impl Snapshot {
    fn new(vfs: Arc<Vfs>) -> Snapshot {
        Snapshot {
            catalog: Catalog::new(Arc::clone(&vfs)),
            vfs,
            stats: OnceLock::new(),
            paths: OnceLock::new(),
            check: OnceLock::new(),
            definitions: OnceLock::new(),
            packed: Mutex::default(),
        }
    }

    /// Makes every report, so that no page has to wait for one.
    pub fn prepare(&self) {
        _ = (self.stats(), self.paths(), self.definitions(), self.check());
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

    pub fn check(&self) -> Result<&Check> {
        let check = self.check.get_or_init(|| Check::run(&self.vfs, &()));
        check.as_ref().map_err(|error| Failure::bad_data("The check could not finish", error))
    }

    /// For a page that should not wait while the whole game is decoded.
    pub fn check_if_done(&self) -> Option<&Check> {
        self.check.get()?.as_ref().ok()
    }

    pub fn definitions(&self) -> Result<&Definitions, &hapi_defs::Error> {
        self.definitions.get_or_init(|| Definitions::load(&self.vfs, &())).as_ref()
    }

    /// The archive of the one `workspace`. A failure is not kept, since a file may only be locked.
    pub fn packed(&self, workspace: &Source) -> Result<Packed> {
        let mut kept = self.packed.lock().unwrap_or_else(PoisonError::into_inner);
        let packed = kept.take().map_or_else(|| Packed::new(&self.vfs, workspace), Ok)?;
        Ok(kept.insert(packed).clone())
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
