//! Writing one file, and comparing one with its source.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::host::replace;
use crate::read::parallel::Task;
use crate::{ErrorKind, Result, TargetFault};

pub(super) enum Outcome {
    Written,
    Unchanged,
}

/// Makes a new file at `staged`, or none. It gets the owner and mode of the `old` one that it is to
/// replace. Errors on the host name no path, since the user does not know this one.
pub(super) fn write(
    task: Task<'_>,
    staged: &Path,
    old: Option<&Metadata>,
    verify: bool,
) -> Result<()> {
    let mut written = fill(task, File::create_new(staged)?, old);
    if verify {
        written = written.and_then(|()| match matches(task.silently(), staged)? {
            true => Ok(()),
            false => Err(TargetFault::Mismatch.into()),
        });
    }
    if written.is_err() {
        fs::remove_file(staged)?;
    }
    written
}

fn fill(task: Task<'_>, file: File, old: Option<&Metadata>) -> Result<()> {
    old.iter().try_for_each(|old| replace::inherit(&file, old))?;
    let file = SharedFile::new(file);
    task.for_each_block(|offset, block| {
        Ok(file.at(offset, block.len(), |file| file.write_all(block))?)
    })?;
    let file = file.into_inner();
    Ok(task.entry.modified().map_or(Ok(()), |date| file.set_modified(date))?)
}

/// Whether the file at `path` has the bytes of the task's entry.
pub(super) fn matches(task: Task<'_>, path: &Path) -> Result<bool> {
    let file = File::open(path)?;
    if file.metadata()?.len() != task.entry.size() {
        return Ok(false);
    }
    let file = SharedFile::new(file);
    let compared = task.for_each_block(|offset, block| {
        let mut existing = vec![0; block.len()];
        file.at(offset, block.len(), |file| file.read_exact(&mut existing))?;
        if existing == block { Ok(()) } else { Err(TargetFault::Mismatch.into()) }
    });
    match compared {
        Err(error) if matches!(error.kind(), ErrorKind::Target(TargetFault::Mismatch)) => Ok(false),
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
