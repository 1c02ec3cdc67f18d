//! Reading and rewriting `~/.kbot`.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(super) fn location() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".kbot"))
}

/// Readers take no lock, because the file is only ever replaced whole.
pub(super) fn read<S: Default + DeserializeOwned>(path: &Path) -> Result<S> {
    ensure_regular(path)?;
    let read = || {
        let bytes = if_found(fs::read(path))?.unwrap_or_default();
        let text = decode_settings(&bytes)?;
        if text.trim().is_empty() {
            return Ok(S::default());
        }
        serde_json::from_str(&text).map_err(Error::Damaged)
    };
    read().map_err(|error| error.about(path.display()))
}

/// Applies `change` to the file as it is now, and saves the result unless `change` fails.
pub(super) fn update<S, T, E: From<Error>>(
    link: &Path,
    change: impl FnOnce(&mut S) -> Result<T, E>,
) -> Result<T, E>
where
    S: Clone + Default + PartialEq + Serialize + DeserializeOwned,
{
    let unsaved = |error: Error| {
        error.about(format_args!("{}: cannot save, so nothing was changed", link.display()))
    };
    let path = follow_links(link).map_err(unsaved)?;
    // The file itself cannot hold the lock, since each save puts another in its place.
    let _lock = lock(&path.with_added_extension("lock")).map_err(unsaved)?;
    let before: S = read(link)?;
    let mut settings = before.clone();
    let outcome = change(&mut settings)?;
    if settings != before {
        replace(&path, &settings).map_err(unsaved)?;
    }
    Ok(outcome)
}

/// The text of a settings file. It honours the byte-order marks that Notepad and PowerShell write.
pub fn decode_settings(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') { Err(Error::NotUtf8) } else { Ok(text) }
}

/// Opening a pipe would wait for its other end.
fn ensure_regular(path: &Path) -> Result<()> {
    if path.is_file() || !path.exists() { Ok(()) } else { Err(Error::NotAFile(path.to_owned())) }
}

/// The file that `path` leads to, which need not exist yet. Saving there keeps the link.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    // `metadata` fails on a loop of links, so this ends.
    if_found(fs::metadata(&path))?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Waits for other writers. The lock ends when the file is closed, or the process is killed.
fn lock(path: &Path) -> Result<File> {
    ensure_regular(path)?;
    let file = private_file().create(true).open(path)?;
    file.lock()?;
    Ok(file)
}

fn replace(path: &Path, settings: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(settings).map_err(io::Error::from)? + "\n";
    let permissions = if_found(fs::metadata(path))?.map(|metadata| metadata.permissions());
    // A rename would replace even a read-only file.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(Error::ReadOnly);
    }

    // Under the lock one name is enough, and each save clears what a killed one left.
    let staged = path.with_added_extension("new");
    if_found(fs::remove_file(&staged))?;
    let write = || {
        let mut file = private_file().create_new(true).open(&staged)?;
        file.write_all(text.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    };
    let saved = write().and_then(|()| Ok(hapi_archive::rename(&staged, path)?));
    Ok(saved.inspect_err(|_| _ = fs::remove_file(&staged))?)
}

fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
