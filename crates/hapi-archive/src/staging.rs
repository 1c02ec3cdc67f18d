//! A hidden folder in which files are finished before they get their names.

use std::fs::{self, File, TryLockError};
use std::io;
use std::io::ErrorKind::{AlreadyExists, NotFound};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::{TempDir, TempPath};

pub(crate) const PREFIX: &str = ".kbot-partial-";
const LOCK_NAME: &str = "lock";
const ATTEMPTS: usize = 16;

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
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX);
        // Nobody else may read a file before it has the mode of the one that it replaces.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        for _ in 0..ATTEMPTS {
            // tempfile's error would name the hidden folder, which means nothing to the user.
            let folder = builder.tempdir_in(parent).map_err(|error| error.kind())?;
            // Until it is locked, another process's sweep may take it for abandoned.
            let path = folder.path().join(LOCK_NAME);
            let lock = match File::create_new(&path) {
                Err(error) if matches!(error.kind(), AlreadyExists | NotFound) => continue,
                lock => lock?,
            };
            // Where the filesystem has no locks, no sweep gets one either, and the folder is as safe.
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && path.exists() {
                return Ok(Staging { _lock: lock, folder, next_name: AtomicU64::new(0) });
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    /// A path that nothing has yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.folder.path().join(self.next_name.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a finished file its name, failing if something has that name already.
pub(crate) fn publish_new(staged: PathBuf, path: &Path) -> io::Result<()> {
    let staged = TempPath::try_from_path(long_form(&staged).unwrap_or(staged))?;
    Ok(staged.persist_noclobber(long_form(path).as_deref().unwrap_or(path))?)
}

/// The `\\?\` form of a Windows path. Unlike std, tempfile passes paths on as they are, so that
/// any other form fails from 260 characters on.
fn long_form(path: &Path) -> Option<PathBuf> {
    const SURELY_SHORT: usize = 240;
    if !cfg!(windows) {
        return None;
    }
    let path =
        std::path::absolute(path).ok().filter(|path| path.as_os_str().len() > SURELY_SHORT)?;
    Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
}

/// Removes the staging folders that killed processes have left in `parent`.
pub(crate) fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_staging = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_staging
            && let Some(_lock) = claim(&entry.path())
            && let Err(error) = fs::remove_dir_all(entry.path())
        {
            tracing::warn!(path = ?entry.path(), %error, "could not remove unfinished files");
        }
    }
}

/// Takes the lock of a folder that no process is using. One that was killed while it made or
/// removed its folder has left no lock, so this makes one.
fn claim(folder: &Path) -> Option<File> {
    let path = folder.join(LOCK_NAME);
    let lock = match fs::symlink_metadata(&path) {
        Ok(metadata) if metadata.is_file() => File::options().write(true).open(path),
        _ => File::create_new(path),
    };
    lock.ok().filter(|lock| lock.try_lock().is_ok())
}
