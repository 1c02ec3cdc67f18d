//! A hidden folder in which files are finished before they get their names.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::io::ErrorKind::{AlreadyExists, NotFound};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::{TempDir, TempPath};

use super::replace::{blocks_rename, patiently};
use crate::{Name, Result};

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

/// The staging folders in one place. Each thread has its own, so that none waits for another.
pub(super) struct StagingArea {
    parent: PathBuf,
    /// Each is made on first need, so that a run with nothing to write needs no write access.
    stagings: Vec<OnceLock<Result<Staging, io::ErrorKind>>>,
}

impl StagingArea {
    /// Also [sweeps](sweep) `parent`.
    pub(super) fn new(parent: &Path) -> StagingArea {
        sweep(parent);
        let stagings = (0..rayon::current_num_threads()).map(|_| OnceLock::new()).collect();
        StagingArea { parent: parent.to_owned(), stagings }
    }

    /// A path that nothing has yet.
    pub(super) fn new_path(&self) -> io::Result<PathBuf> {
        let own = &self.stagings[rayon::current_thread_index().unwrap_or(0) % self.stagings.len()];
        let staging = own.get_or_init(|| Staging::new(&self.parent).map_err(|error| error.kind()));
        Ok(staging.as_ref().map_err(|kind| *kind)?.new_path())
    }

    /// Whether what is staged here can be renamed into `folder`.
    #[cfg(unix)]
    pub(super) fn reaches(&self, folder: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;

        let device = |folder| fs::metadata(folder).map(|metadata| metadata.dev()).ok();
        // A bind mount has the same device. Linux refuses a rename out of one before it looks for
        // the file, so trying that with a name that nothing has tells them apart.
        let absent = format!("{PREFIX}absent-file");
        let tried = fs::rename(self.parent.join(&absent), folder.join(&absent));
        device(folder) == device(&self.parent)
            && !tried.is_err_and(|error| error.kind() == io::ErrorKind::CrossesDevices)
    }

    /// On Windows another volume is reached only through a junction, which is never followed.
    #[cfg(not(unix))]
    pub(super) fn reaches(&self, _folder: &Path) -> bool {
        true
    }
}

/// Whether a file or folder of this name would be taken for unfinished work.
pub(super) fn is_staging_name(name: &str) -> bool {
    Name(name).strip_prefix(PREFIX).is_some()
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a finished file its name, failing if something has that name already.
pub(crate) fn publish_new(staged: &Path, path: &Path) -> Result<()> {
    let [staged, path] = [staged, path].map(|path| long_form(path).unwrap_or_else(|| path.into()));
    patiently(blocks_rename, || {
        let mut staged = TempPath::try_from_path(&staged)?;
        // A further attempt needs the file, and the staging folder removes it in the end.
        staged.disable_cleanup(true);
        Ok(staged.persist_noclobber(&path)?)
    })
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
        let folder = entry.path();
        if is_staging
            && holds_only_staged_files(&folder)
            && let Some(lock) = claim(&folder)
            && let Err(error) = fs::remove_dir_all(&folder)
        {
            // Windows may keep the lock file, and so its folder, until the lock is closed.
            drop(lock);
            if fs::remove_dir(&folder).is_err() {
                tracing::warn!(path = ?folder, %error, "could not remove unfinished files");
            }
        }
    }
}

/// Staged files are numbered. A folder with anything else in it is the user's, whatever its name.
fn holds_only_staged_files(folder: &Path) -> bool {
    let is_ours = |name: OsString| {
        name == LOCK_NAME || name.as_encoded_bytes().iter().all(u8::is_ascii_digit)
    };
    fs::read_dir(folder).is_ok_and(|items| items.flatten().all(|item| is_ours(item.file_name())))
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
