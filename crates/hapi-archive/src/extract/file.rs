//! Writing one file, and comparing one with its source.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::parallel::Task;
use crate::{Error, ErrorKind, Result};

pub(super) enum Outcome {
    Written,
    Unchanged,
}

/// Makes a new file at `staged`, or none. Errors name `shown`, the path that the user knows.
pub(super) fn write(
    task: Task<'_>,
    staged: &Path,
    shown: impl Fn(io::Error) -> Error + Sync,
) -> Result<()> {
    let file = SharedFile::new(File::create_new(staged).map_err(&shown)?);
    let written = task.for_each_block(|offset, block| {
        file.at(offset, block.len(), |file| file.write_all(block)).map_err(&shown)
    });
    let file = file.into_inner();
    let finished = written.and_then(|_| {
        task.entry.modified().map_or(Ok(()), |date| file.set_modified(date).map_err(&shown))
    });
    drop(file);
    if finished.is_err() {
        fs::remove_file(staged).map_err(&shown)?;
    }
    finished
}

/// Whether the file at `path` has the bytes of the task's entry.
pub(super) fn matches(task: Task<'_>, path: &Path) -> Result<bool> {
    let file = File::open(path).map_err(Error::at(path))?;
    if file.metadata().map_err(Error::at(path))?.len() != task.entry.size() {
        return Ok(false);
    }
    let file = SharedFile::new(file);
    let compared = task.for_each_block(|offset, block| {
        let mut existing = vec![0; block.len()];
        file.at(offset, block.len(), |file| file.read_exact(&mut existing))
            .map_err(Error::at(path))?;
        if existing == block { Ok(()) } else { Err(ErrorKind::Mismatch.into()) }
    });
    match compared {
        Err(error) if matches!(error.kind(), ErrorKind::Mismatch) => Ok(false),
        compared => compared.map(|_| true),
    }
}

/// A file and its position, for the threads that share the blocks of a large member.
struct SharedFile(Mutex<(File, u64)>);

impl SharedFile {
    fn new(file: File) -> SharedFile {
        SharedFile(Mutex::new((file, 0)))
    }

    /// Runs `transfer`, which reads or writes `len` bytes, at `offset`.
    fn at(
        &self,
        offset: u64,
        len: usize,
        transfer: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let (file, position) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(position, offset + len as u64) != offset {
            file.seek(SeekFrom::Start(offset))?;
        }
        transfer(file)
    }

    fn into_inner(self) -> File {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }
}
