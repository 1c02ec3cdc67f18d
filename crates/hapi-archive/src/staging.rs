//! A hidden folder in which files are finished before they get their names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::{TempDir, TempPath};

pub(crate) const PREFIX: &str = ".kbot-partial-";
const LOCK_NAME: &str = "lock";

/// Dropping it removes whatever was not published. If the process is killed instead, its lock is
/// released, and the next [`sweep`] of that folder removes it.
pub(crate) struct Staging {
    // Windows cannot remove the folder while the lock is open, so the lock comes first.
    _lock: File,
    folder: TempDir,
    next_name: AtomicU64,
}

impl Staging {
    pub(crate) fn new(parent: &Path) -> io::Result<Staging> {
        // tempfile's error would name the hidden folder, which means nothing to the user.
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(parent)
            .map_err(|error| error.kind())?;
        let lock = File::create_new(folder.path().join(LOCK_NAME))?;
        // Where the filesystem has no locks, no sweep gets one either, and the folder is as safe.
        _ = lock.try_lock();
        Ok(Staging { _lock: lock, folder, next_name: AtomicU64::new(0) })
    }

    /// A path that nothing has yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.folder.path().join(self.next_name.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

/// Gives a finished file its name, failing if something has that name already.
pub(crate) fn publish_new(staged: PathBuf, path: &Path) -> io::Result<()> {
    Ok(TempPath::try_from_path(staged)?.persist_noclobber(path)?)
}

/// Removes the staging folders that killed processes have left in `parent`.
pub(crate) fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_staging = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_staging
            && is_abandoned(&entry.path())
            && let Err(error) = fs::remove_dir_all(entry.path())
        {
            tracing::warn!(path = ?entry.path(), %error, "could not remove unfinished files");
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    let lock = folder.join(LOCK_NAME);
    lock.is_file()
        && File::options().write(true).open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
}
