//! Reading and rewriting `~/.kbot`.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::Contexts;

const FILE_NAME: &str = ".kbot";

/// The user's contexts. Readers take no lock, because the file is only ever replaced whole.
pub fn load() -> Result<Contexts> {
    location().map_or_else(|| Ok(Contexts::default()), |path| read(&path))
}

/// Applies `change` to the file as it is now, and saves the result unless `change` fails.
pub fn update<T>(change: impl FnOnce(&mut Contexts) -> Result<T>) -> Result<T> {
    let link = location().context("there is no home folder to keep contexts in")?;
    let unsaved = || format!("{}: cannot save, so nothing was changed", link.display());
    let path = follow_links(&link).with_context(unsaved)?;
    // The file itself cannot hold the lock, since each save puts another in its place.
    let _lock = lock(&path.with_added_extension("lock")).with_context(unsaved)?;
    let before = read(&link)?;
    let mut contexts = before.clone();
    let outcome = change(&mut contexts)?;
    if contexts != before {
        let text = serde_json::to_string_pretty(&contexts).with_context(unsaved)? + "\n";
        replace(&path, &text).with_context(unsaved)?;
    }
    Ok(outcome)
}

fn location() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(FILE_NAME))
}

fn read(path: &Path) -> Result<Contexts> {
    let read = || {
        let Some(metadata) = if_found(fs::metadata(path))? else { return Ok(Contexts::default()) };
        ensure!(metadata.is_file(), "not a regular file; move it out of the way");
        parse(&fs::read(path)?)
    };
    read().with_context(|| path.display().to_string())
}

/// The text of a settings file. It honours the byte-order marks that Notepad and PowerShell write.
pub fn decode_settings(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed && !text.contains('\0'), "the text is not UTF-8; save it as UTF-8");
    Ok(text)
}

fn parse(bytes: &[u8]) -> Result<Contexts> {
    let text = decode_settings(bytes)?;
    if text.trim().is_empty() {
        return Ok(Contexts::default());
    }
    serde_json::from_str(&text).map_err(|error| {
        let is_escape = error.to_string().contains("escape");
        let remedy = if is_escape { "write each backslash twice" } else { "mend it or delete it" };
        anyhow!("{error}; the file was left as it is: {remedy}")
    })
}

/// The file that `path` leads to, which need not exist yet. Saving there keeps the link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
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
    // Opening a pipe would wait for its reader.
    ensure!(path.is_file() || !path.exists(), "{} is not a regular file", path.display());
    let file = private_file().create(true).open(path)?;
    file.lock()?;
    Ok(file)
}

fn replace(path: &Path, text: &str) -> Result<()> {
    let permissions = if_found(fs::metadata(path))?.map(|metadata| metadata.permissions());
    // A rename would take no notice.
    ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "the file is read-only");

    // Under the lock one name is enough, and each save clears what a killed one left.
    let staged = path.with_added_extension("new");
    if_found(fs::remove_file(&staged))?;
    let write = || {
        let mut file = private_file().create_new(true).open(&staged)?;
        file.write_all(text.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    };
    let saved = write().and_then(|()| fs::rename(&staged, path));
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
