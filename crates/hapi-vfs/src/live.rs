use std::sync::{Arc, Mutex, PoisonError};

use crate::{Builder, Result, Vfs};

/// A mount that follows changes on disk, for programs that stay open while the user mods.
///
/// ```
/// use hapi_vfs::{LiveVfs, Vfs};
///
/// # let game_folder = tempfile::tempdir()?;
/// let live = LiveVfs::new(Vfs::builder(&game_folder));
/// assert!(!live.current()?.exists("notes.txt"));
///
/// std::fs::write(game_folder.path().join("notes.txt"), "new")?;
/// assert_eq!(live.current()?.read_to_string("notes.txt")?, "new");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LiveVfs {
    builder: Builder,
    latest: Mutex<Option<Arc<Vfs>>>,
}

impl LiveVfs {
    /// Mounts nothing until the first call of [`current`](Self::current).
    pub fn new(builder: Builder) -> LiveVfs {
        LiveVfs { builder, latest: Mutex::new(None) }
    }

    /// The folder as it is now: the same `Arc` as before unless it [`is_stale`](Vfs::is_stale).
    ///
    /// The check costs one `stat` for each file in the folder, so call this once for each request
    /// or command, not once for each read.
    pub fn current(&self) -> Result<Arc<Vfs>> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is not held while looking at the disk, so callers never wait for each other.
        let known = latest().clone();
        match known.filter(|vfs| !vfs.is_stale()) {
            Some(vfs) => Ok(vfs),
            None => self.builder.mount().map(|vfs| Arc::clone(latest().insert(Arc::new(vfs)))),
        }
    }
}
