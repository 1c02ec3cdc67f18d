//! Putting a finished file in the place of another, without changing who may use it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::{Error, Result, TargetFault};

/// The waits between attempts, in milliseconds. A virus scanner lets go of a file well within them.
const PAUSES: [u64; 8] = [2, 5, 10, 25, 60, 150, 300, 500];

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// Fails unless the user may write to the file. A rename would ask only about its folder.
pub(super) fn ensure_replaceable(path: &Path, old: &Metadata) -> Result<()> {
    if old.permissions().readonly() {
        return Err(TargetFault::ReadOnly.into());
    }
    patiently(is_held, || File::options().write(true).open(path)).map(drop)
}

/// Gives `file` the owner and the mode of the one that it is to replace.
pub(super) fn inherit(file: &File, old: &Metadata) -> Result<()> {
    let new = file.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
            fchown(file, Some(old.uid()), Some(old.gid())).map_err(|_| TargetFault::OtherOwner)?;
        }
    }
    if cfg!(unix) && new.permissions() != old.permissions() {
        file.set_permissions(old.permissions())?;
    }
    Ok(())
}

/// Renames `staged` to `path`, replacing any file there. On Windows, where a program that only reads
/// that file is in the way, it tries again for about a second.
pub fn rename(staged: &Path, path: &Path) -> Result<()> {
    patiently(blocks_rename, || fs::rename(staged, path))
}

/// Keeps other kbot processes from replacing the file at `path` until the result is dropped.
#[cfg(not(windows))]
pub(super) fn take_turn(path: &Path) -> Result<File> {
    let file = File::options().write(true).open(path)?;
    patiently(is_held, || match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // Some network filesystems have no locks, and a file there must still be replaceable.
        _ => Ok(()),
    })?;
    Ok(file)
}

/// Keeps other kbot processes from replacing the file at `path` until the result is dropped.
///
/// Windows may not replace a file that is open, so the lock is a file of its own.
#[cfg(windows)]
pub(super) fn take_turn(path: &Path) -> Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let lock = path.with_file_name(format!("{}turn", super::staging::PREFIX));
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    patiently(blocks_rename, || options.open(&lock))
}

/// Whether the error says that another program has the file open or locked.
fn is_held(error: &io::Error) -> bool {
    let is_shared =
        matches!(error.raw_os_error(), Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION));
    error.kind() == io::ErrorKind::WouldBlock || cfg!(windows) && is_shared
}

/// Windows also answers "access denied" to a rename that an open file is in the way of.
pub(super) fn blocks_rename(error: &io::Error) -> bool {
    is_held(error) || cfg!(windows) && error.raw_os_error() == Some(ERROR_ACCESS_DENIED)
}

/// Runs `attempt` until it no longer finds its file busy, for about a second at most.
pub(super) fn patiently<T>(
    is_busy: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> Result<T> {
    let mut pauses = PAUSES.into_iter().map(Duration::from_millis);
    loop {
        match attempt() {
            Err(error) if is_busy(&error) => {
                std::thread::sleep(pauses.next().ok_or(TargetFault::InUse)?);
            }
            result => return result.map_err(Error::from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn after_failures(count: usize, kind: io::ErrorKind) -> Result<()> {
        let mut failures = std::iter::repeat_n(kind, count);
        patiently(is_held, || failures.next().map_or(Ok(()), |kind| Err(kind.into())))
    }

    #[test]
    fn only_a_busy_file_is_tried_again_and_one_that_stays_busy_is_in_use() {
        after_failures(3, io::ErrorKind::WouldBlock).unwrap();
        after_failures(1, io::ErrorKind::NotFound).unwrap_err();
        let error = after_failures(usize::MAX, io::ErrorKind::WouldBlock).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Target(TargetFault::InUse)));
    }
}
