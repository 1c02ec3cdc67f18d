//! Writing one host file, so that its name never leads to a part of it.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use crate::staging::{self, Staging};
use crate::{Error, ErrorKind, Result};

/// What to do about a file that is already where a new one is to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// Keep it, and fail with [`ErrorKind::WouldOverwrite`].
    #[default]
    Keep,
    /// Replace it in one step, keeping its owner and mode. A read-only file is still kept.
    Replace,
}

impl Existing {
    /// [`Replace`](Self::Replace) if the user has asked for that.
    pub fn replace_if(is_forced: bool) -> Existing {
        if is_forced { Existing::Replace } else { Existing::Keep }
    }
}

/// Writes a small file, such as a picture, with the same care as an archive.
///
/// It is finished under another name, and its folders are made if need be. A file that already
/// holds these bytes is left alone.
pub fn save_bytes(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
    let path = path.as_ref();
    let has_same_len =
        fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
    if has_same_len && fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    save_with(path, existing, |mut file| Ok(file.write_all(bytes)?))
}

/// Like [`save_bytes`], for a file that `write` produces. If that fails, nothing changes.
pub fn save_with<T>(
    path: impl AsRef<Path>,
    existing: Existing,
    write: impl FnOnce(&File) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    save(path, existing, write).map_err(|error| match error.member() {
        Some(_) => error,
        None => error.in_file(Some(path)),
    })
}

fn save<T>(path: &Path, existing: Existing, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(ErrorKind::NotAFile.into()),
        Ok(_) if existing == Existing::Keep => return Err(ErrorKind::WouldOverwrite.into()),
        Ok(old) => Some(old),
        Err(_) if path.is_symlink() => {
            return Err(ErrorKind::Obstructed("a broken symbolic link").into());
        }
        Err(_) => None,
    };
    // A link to a file stays a link to it.
    let path = &if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    old.iter().try_for_each(|old| ensure_replaceable(path, old))?;

    let parent = staging::folder_of(path);
    fs::create_dir_all(parent)?;
    staging::sweep(parent);
    let staging = Staging::new(parent)?;
    let staged = staging.new_path();
    let file = File::create_new(&staged)?;
    old.iter().try_for_each(|old| inherit(&file, old))?;
    let written = write(&file)?;
    if old.is_some() {
        // Without this, a power cut could lose the old file and the new one both.
        file.sync_all()?;
        drop(file);
        fs::rename(staged, path)?;
    } else {
        drop(file);
        staging::publish_new(staged, path)?;
    }
    Ok(written)
}

/// Fails unless the user may write to the file. A rename would ask only about its folder.
pub(crate) fn ensure_replaceable(path: &Path, old: &Metadata) -> Result<()> {
    if old.permissions().readonly() {
        return Err(denied("the file is read-only"));
    }
    File::options().write(true).open(path)?;
    Ok(())
}

/// Gives `file` the owner and the mode of the one that it is to replace.
pub(crate) fn inherit(file: &File, old: &Metadata) -> Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        let new = file.metadata()?;
        if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
            fchown(file, Some(old.uid()), Some(old.gid()))
                .map_err(|_| denied("replacing the file would change its owner or group"))?;
        }
    }
    if file.metadata()?.permissions() != old.permissions() {
        file.set_permissions(old.permissions())?;
    }
    Ok(())
}

fn denied(cause: &str) -> Error {
    io::Error::new(io::ErrorKind::PermissionDenied, cause).into()
}
