use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use hapi_defs::picture::{Lint, Pictures};
use hapi_defs::{Check, Definition, Definitions, Fix, Kind};
use hapi_vfs::report::{Archives, Conflicts, Stats};
use hapi_vfs::{Latest, Progress, Vfs};

/// A game at one moment, with each report on it worked out once for all who ask.
///
/// Only the caller that makes a report sees its `progress` move.
#[derive(Debug)]
pub struct Snapshot {
    vfs: Vfs,
    archives: Cached<Archives>,
    stats: Cached<Stats>,
    conflicts: Cached<Conflicts>,
    definitions: Cached<Definitions>,
    check: Cached<Check>,
    fix: Cached<Fix>,
    pictures: Pictures,
    /// By the name of the map.
    lints: Cached<HashMap<String, Cached<Lint>>>,
}

impl From<Vfs> for Snapshot {
    fn from(vfs: Vfs) -> Snapshot {
        Snapshot {
            pictures: Pictures::new(&vfs),
            vfs,
            archives: Cached::default(),
            stats: Cached::default(),
            conflicts: Cached::default(),
            definitions: Cached::default(),
            check: Cached::default(),
            fix: Cached::default(),
            lints: Cached::default(),
        }
    }
}

impl Snapshot {
    /// The mount.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// What is mounted, what is not, and why.
    pub fn archives(&self) -> &Archives {
        self.archives.get_or_make(|| Archives::new(&self.vfs))
    }

    /// The totals by source and by type of file.
    pub fn stats(&self) -> &Stats {
        self.stats.get_or_make(|| Stats::new(&self.vfs))
    }

    /// The files that lose to a different copy.
    pub fn conflicts(&self, progress: &dyn Progress) -> hapi_vfs::Result<&Conflicts> {
        self.conflicts.get_or_try(|| Conflicts::new(&self.vfs, progress))
    }

    /// What the game's loaders make of the mount.
    pub fn definitions(&self, progress: &dyn Progress) -> hapi_defs::Result<&Definitions> {
        self.definitions.get_or_try(|| Definitions::load(&self.vfs, progress))
    }

    /// The [`definitions`](Self::definitions), for a report on them. It fails for a folder that
    /// holds no game, where "none" would read as an answer.
    pub fn require_definitions(&self, progress: &dyn Progress) -> hapi_defs::Result<&Definitions> {
        let definitions = self.definitions(progress)?;
        hapi_defs::ensure_game(&self.vfs).map(|()| definitions)
    }

    /// What draws the game's art. It keeps the palette, textures and sprites that it has read.
    pub fn pictures(&self) -> &Pictures {
        &self.pictures
    }

    /// What would go wrong in the game.
    pub fn check(&self, progress: &dyn Progress) -> hapi_defs::Result<&Check> {
        self.check.get_or_try(|| match self.definitions(progress) {
            Err(hapi_defs::Error::Kingdoms) => Check::run(&self.vfs, progress),
            game => Check::of(game?, progress),
        })
    }

    /// The check, for a caller that should not wait while the whole game is decoded.
    pub fn check_if_done(&self) -> Option<&Check> {
        self.check.get()
    }

    /// The plan that mends the game's clashes, under the name that it would pick by itself.
    pub fn fix(&self, progress: &dyn Progress) -> hapi_defs::Result<&Fix> {
        self.fix.get_or_try(|| Fix::plan(&self.vfs, None, progress))
    }

    /// The lint of one of the game's definitions, if it is a map that has terrain.
    pub fn lint(&self, definition: &Definition) -> hapi_defs::Result<Option<&Lint>> {
        let game = self.definitions(&())?;
        let names = game.maps.iter().map(|map| (map.name.clone(), Cached::default()));
        let lint = self.lints.get_or_make(|| names.collect()).get(&definition.name);
        let map = (definition.kind == Kind::Maps).then(|| self.pictures.map_of(definition));
        lint.zip(map.flatten()).map(|(lint, map)| lint.get_or_try(|| map.lint(game))).transpose()
    }
}

/// A value that the first caller makes while the others wait for it.
#[derive(Debug)]
pub struct Cached<T> {
    made: OnceLock<Arc<T>>,
    making: Latest<T>,
}

impl<T> Default for Cached<T> {
    fn default() -> Cached<T> {
        Cached { made: OnceLock::new(), making: Latest::default() }
    }
}

impl<T> Cached<T> {
    /// The value, if it has been made.
    pub fn get(&self) -> Option<&T> {
        self.made.get().map(Arc::as_ref)
    }

    /// The value, made now if need be.
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> &T {
        let Ok(value) = self.get_or_try(|| Ok::<T, Infallible>(make()));
        value
    }

    /// The value, made now if need be. A failure is not kept, since the job may only have been
    /// cancelled, or a file locked for a moment.
    pub fn get_or_try<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let value = self.making.get(|_| false, make)?;
        Ok(self.made.get_or_init(|| value))
    }
}
