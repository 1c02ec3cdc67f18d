//! Writing one host file, so that its name never leads to a part of it.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::replace;
use super::staging::{self, Staging};
use crate::source::Stamp;
use crate::{Error, ErrorKind, Result, TargetFault};

/// What to do about a file that is already where a new one is to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// Keep it, and fail with [`ErrorKind::WouldOverwrite`] unless it has the new bytes already.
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
    if existing == Existing::Keep && path.is_file() {
        return ensure_written(path, write).map_err(|error| error.or_at(path));
    }
    Destination::new(path, existing)?.save(write)
}

/// Fails unless the file at `path` already holds what `write` produces.
fn ensure_written<T>(path: &Path, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let (old, mut new) = (File::open(path)?, tempfile::tempfile()?);
    let written = write(&new)?;
    new.rewind()?;
    if have_same_bytes(old, new)? { Ok(written) } else { Err(ErrorKind::WouldOverwrite.into()) }
}

fn have_same_bytes(mut old: File, new: File) -> io::Result<bool> {
    if old.metadata()?.len() != new.metadata()?.len() {
        return Ok(false);
    }
    let (mut new, mut old_block) = (BufReader::new(new), Vec::new());
    while let block @ [_, ..] = new.fill_buf()? {
        old_block.resize(block.len(), 0);
        old.read_exact(&mut old_block)?;
        if old_block != block {
            return Ok(false);
        }
        new.consume(old_block.len());
    }
    Ok(true)
}

/// The place for a new file, with what was there when the job began.
#[derive(Debug)]
pub(crate) struct Destination {
    /// The path as the user knows it.
    path: PathBuf,
    /// Where that leads, so that a link to a file stays a link to it.
    file: PathBuf,
    old: Option<Metadata>,
}

impl Destination {
    /// Fails at once if what is at `path` may not be replaced.
    pub(crate) fn new(path: &Path, existing: Existing) -> Result<Destination> {
        let examine = || -> Result<Destination> {
            let old = match fs::metadata(path) {
                Ok(old) if !old.is_file() => return Err(ErrorKind::NotAFile.into()),
                Ok(_) if existing == Existing::Keep => return Err(ErrorKind::WouldOverwrite.into()),
                Err(_) if path.is_symlink() => {
                    return Err(ErrorKind::Obstructed("a broken symbolic link").into());
                }
                old => old.ok(),
            };
            old.iter().try_for_each(|old| replace::ensure_replaceable(path, old))?;
            let file = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
            Ok(Destination { path: path.to_owned(), file, old })
        };
        examine().map_err(Error::at(path))
    }

    #[cfg(feature = "write")]
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Has `write` fill a staged file, and gives that its name unless the place has changed.
    pub(crate) fn save<T>(&self, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
        let save = || -> Result<T> {
            let parent = staging::folder_of(&self.file);
            fs::create_dir_all(parent)?;
            staging::sweep(parent);
            let staging = Staging::new(parent)?;
            let staged = staging.new_path();
            let file = File::create_new(&staged)?;
            self.old.iter().try_for_each(|old| replace::inherit(&file, old))?;
            let written = write(&file)?;
            self.publish(file, &staged).map(|()| written)
        };
        save().map_err(|error| error.or_at(&self.path))
    }

    fn publish(&self, file: File, staged: &Path) -> Result<()> {
        let Some(old) = &self.old else {
            drop(file);
            return match staging::publish_new(staged, &self.file) {
                Err(error) if error.is_name_taken() => Err(TargetFault::Changed.into()),
                published => published,
            };
        };
        // Without this, a power cut could lose the old file and the new one both.
        file.sync_all()?;
        drop(file);
        let _turn = replace::take_turn(&self.file)?;
        if Stamp::of(&fs::metadata(&self.file)?) != Stamp::of(old) {
            return Err(TargetFault::Changed.into());
        }
        replace::rename(staged, &self.file)
    }
}
