//! What outlives a request: the game, and the game with the workspace's mod in it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use hapi_context::{Advisor, Audience, CommandLine, Invocation, Live};
use hapi_vfs::{Builder, Source};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::failure::{Failure, Result};
use crate::packed::Packed;
use crate::routes::Scope;
use crate::snapshot::Snapshot;

/// Each holds a thread for as long as its client takes to read it. A browser opens only six.
const MOST_DOWNLOADS: usize = 64;

#[derive(Debug)]
pub struct Site {
    game: Live<Snapshot>,
    /// The mod's folder, and the game with it installed.
    workspace: Option<(PathBuf, Live<Snapshot>)>,
    invocation: Option<Invocation>,
    downloads: Arc<Semaphore>,
    /// The snapshot that each scope was last seen as.
    last: [Mutex<Weak<Snapshot>>; 2],
}

impl Site {
    pub fn new(game: Builder, workspace: Option<PathBuf>, invocation: Option<Invocation>) -> Site {
        let installed = |folder: PathBuf| (folder.clone(), Live::new(game.clone().with(folder)));
        let (workspace, downloads) = (workspace.map(installed), Semaphore::new(MOST_DOWNLOADS));
        let (game, last) = (Live::new(game), Default::default());
        Site { workspace, game, invocation, downloads: downloads.into(), last }
    }

    pub fn has_workspace(&self) -> bool {
        self.workspace.is_some()
    }

    /// This looks at the disk, so a request calls it once.
    pub fn snapshot(&self, scope: Scope) -> Result<Arc<Snapshot>> {
        if scope == Scope::Installed {
            return Ok(self.installed()?);
        }
        let absent = || Failure::not_found("There is no mod: start with --workspace FOLDER.");
        let (folder, with_mod) = self.workspace.as_ref().ok_or_else(absent)?;
        const TITLE: &str = "The work folder cannot be read";
        if !folder.is_dir() {
            let cause = format!("{}: there is no such folder any more.", folder.display());
            return Err(Failure::bad_data(TITLE, cause));
        }
        let addition = CommandLine::of("--with").path(folder);
        self.current(with_mod, scope, &addition).or_else(|error| {
            // If the game mounts without the mod, the fault is the mod's.
            self.installed()?;
            Err(Failure::caused(TITLE, &error))
        })
    }

    /// The snapshot that the latest request got, without a look at the disk.
    pub fn last_snapshot(&self, scope: Scope) -> Option<Arc<Snapshot>> {
        self.last[scope as usize].lock().unwrap_or_else(PoisonError::into_inner).upgrade()
    }

    pub fn installed(&self) -> hapi_vfs::Result<Arc<Snapshot>> {
        self.current(&self.game, Scope::Installed, &CommandLine::default())
    }

    /// The source that the workspace is mounted as, in a snapshot with the mod.
    pub fn workspace_in<'a>(&self, snapshot: &'a Snapshot) -> Result<&'a Source> {
        let folder = self.workspace.as_ref().map(|(folder, _)| folder.as_path());
        let is_own = |source: &&Source| source.is_added() && Some(source.path()) == folder;
        let unmounted = || Failure::bad_data(Packed::REFUSAL, "It would not be mounted.");
        snapshot.vfs().sources().iter().find(is_own).ok_or_else(unmounted)
    }

    /// A place among the downloads in progress, which is free again when it is dropped.
    pub fn start_download(&self) -> Result<OwnedSemaphorePermit> {
        Arc::clone(&self.downloads).try_acquire_owned().map_err(|_| {
            Failure::busy(format_args!(
                "{MOST_DOWNLOADS} downloads are open. Finish or cancel one."
            ))
        })
    }

    fn current(
        &self,
        live: &Live<Snapshot>,
        scope: Scope,
        further_options: &CommandLine,
    ) -> hapi_vfs::Result<Arc<Snapshot>> {
        let snapshot = live.current_with(|builder| -> hapi_vfs::Result<_> {
            let vfs = builder.mount()?;
            let Invocation { game, global } =
                self.invocation.clone().unwrap_or_else(|| Invocation {
                    game: CommandLine::default().path(vfs.root()),
                    ..Invocation::default()
                });
            let invocation = Invocation { game: game.then(further_options), global };
            let advisor = Advisor { audience: Audience::Studio, invocation };
            Ok(Snapshot::new(vfs, scope, advisor))
        })?;
        *self.last[scope as usize].lock().unwrap_or_else(PoisonError::into_inner) =
            Arc::downgrade(&snapshot);
        Ok(snapshot)
    }
}
