use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use hapi_codec::{FileChecksum, ZlibQuirk};

use crate::parallel::{Task, check_total, map_files};
use crate::progress::proceed;
use crate::{Damage, Entry, Error, Limits, Progress, Result};

/// What [`verify`] found, in the order of the files given.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verification<'a> {
    /// The decoded size of all the files.
    pub bytes: u64,
    /// The files that cannot be read, or whose version 2 checksum is wrong.
    pub damaged: Vec<(Entry<'a>, Error)>,
    /// Flaws that the game overlooks.
    pub quirks: Vec<(Entry<'a>, ZlibQuirk)>,
}

/// Decodes `files` on all cores and checks every checksum.
///
/// It fails only if it is cancelled or the files are past [`Limit::TotalSize`](crate::Limit).
pub fn verify<'a>(
    files: &[Entry<'a>],
    limits: &Limits,
    progress: &dyn Progress,
) -> Result<Verification<'a>> {
    let mut report = Verification {
        bytes: check_total(files, limits)?,
        damaged: Vec::new(),
        quirks: Vec::new(),
    };
    for (&file, result) in files.iter().zip(map_files(files, progress, |_, task| verify_file(task)))
    {
        match result {
            Ok(quirks) => report.quirks.extend(quirks.into_iter().map(|quirk| (file, quirk))),
            Err(error) => report.damaged.push((file, error)),
        }
    }
    proceed(progress).map(|()| report)
}

fn verify_file(task: Task<'_>) -> Result<BTreeSet<ZlibQuirk>> {
    let Some(expected) = task.entry.details().map(|details| details.checksum) else {
        return task.for_each_block(|_, _| Ok(()));
    };
    let checksum = Mutex::new(FileChecksum::default());
    let quirks = task.for_each_block(|_, block| {
        checksum.lock().unwrap_or_else(PoisonError::into_inner).update(block);
        Ok(())
    })?;
    match checksum.into_inner().unwrap_or_else(PoisonError::into_inner).value() {
        found if found == expected => Ok(quirks),
        found => Err(task.entry.blame(Damage::FileChecksum { expected, found })),
    }
}
