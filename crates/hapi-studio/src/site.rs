//! The game folder as it is now, and the reports on it, each made at most once.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapi_archive::Entry;
use hapi_context::{Advisor, Audience, Cached, CommandLine, Invocation, Live};
use hapi_defs::{Check, Definitions};
use hapi_vfs::report::Stats;
use hapi_vfs::{Builder, GamePath, Source, Vfs};

use crate::catalog::Catalog;
use crate::failure::{Failure, Result};
use crate::workspace::Packed;

#[derive(Debug)]
pub struct Site {
    game: Live<Snapshot>,
    /// The mod's folder, and the game with it installed.
    workspace: Option<(PathBuf, Live<Snapshot>)>,
    invocation: Option<Invocation>,
}

impl Site {
    pub fn new(game: Builder, workspace: Option<PathBuf>, invocation: Option<Invocation>) -> Site {
        let installed = |folder: PathBuf| (folder.clone(), Live::new(game.clone().with(folder)));
        Site { workspace: workspace.map(installed), game: Live::new(game), invocation }
    }

    /// This looks at the disk, so a request calls it once.
    pub fn snapshot(&self) -> hapi_vfs::Result<Arc<Snapshot>> {
        self.current(&self.game, None)
    }

    /// The mod's folder, and a snapshot of the game with it installed.
    pub fn workspace(&self) -> Result<Option<(&Path, Arc<Snapshot>)>> {
        let Some((folder, game)) = &self.workspace else { return Ok(None) };
        Ok(Some((folder, self.current(game, Some(folder))?)))
    }

    fn current(
        &self,
        live: &Live<Snapshot>,
        work: Option<&Path>,
    ) -> hapi_vfs::Result<Arc<Snapshot>> {
        live.current_with(|builder| {
            let vfs = builder.mount()?;
            let mut invocation = self.invocation.clone().unwrap_or_else(|| Invocation {
                game: CommandLine::default().path(vfs.root()),
                ..Invocation::default()
            });
            if let Some(folder) = work {
                invocation.game = invocation.game.word("--with").path(folder);
            }
            Ok(Snapshot::new(vfs, Advisor { audience: Audience::Studio, invocation }))
        })
    }
}

#[derive(Debug)]
pub struct Snapshot {
    pub vfs: Arc<Vfs>,
    pub catalog: Catalog,
    pub advisor: Advisor,
    reports: hapi_context::Snapshot,
    paths: Cached<Vec<GamePath>>,
    packed: Cached<Packed>,
}

impl Snapshot {
    fn new(vfs: Vfs, advisor: Advisor) -> Snapshot {
        let (reports, vfs) = (vfs.clone().into(), Arc::new(vfs));
        let catalog = Catalog::new(Arc::clone(&vfs));
        Snapshot {
            vfs,
            catalog,
            advisor,
            reports,
            paths: Cached::default(),
            packed: Cached::default(),
        }
    }
}

impl Borrow<hapi_context::Snapshot> for Snapshot {
    fn borrow(&self) -> &hapi_context::Snapshot {
        &self.reports
    }
}

impl Snapshot {
    /// Makes every report, so that no page has to wait for one.
    pub fn prepare(&self) {
        _ = (self.stats(), self.paths(), self.definitions(), self.check());
    }

    pub fn stats(&self) -> &Stats {
        self.reports.stats()
    }

    /// The path of every file in the game, sorted.
    pub fn paths(&self) -> &[GamePath] {
        self.paths.get_or_make(|| {
            let mut paths: Vec<GamePath> = self.vfs.files().map(|file| file.path()).collect();
            paths.sort_unstable();
            paths
        })
    }

    pub fn check(&self) -> Result<&Check> {
        let check = self.reports.check(&());
        check.map_err(|error| Failure::bad_data("The check could not finish", error))
    }

    pub fn check_if_done(&self) -> Option<&Check> {
        self.reports.check_if_done()
    }

    pub fn definitions(&self) -> hapi_defs::Result<&Definitions> {
        self.reports.definitions(&())
    }

    /// The archive of the one `workspace`.
    pub fn packed(&self, workspace: &Source) -> Result<Packed> {
        self.packed.get_or_try(|| Packed::new(&self.vfs, workspace)).cloned()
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
