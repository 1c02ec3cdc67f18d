use hapi_codec::ZlibQuirk;

use crate::read::parallel::{check_total, map_files};
use crate::{Entry, Error, Limits, Progress, Result};

/// What [`verify`] found, in the order of the files given.
#[derive(Debug)]
#[non_exhaustive]
#[must_use = "it lists the damaged files"]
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
    for (&file, result) in
        files.iter().zip(map_files(files, progress, |_, task| task.for_each_block(|_, _| Ok(()))))
    {
        match result {
            Ok(quirks) => report.quirks.extend(quirks.into_iter().map(|quirk| (file, quirk))),
            Err(error) => report.damaged.push((file, error)),
        }
    }
    progress.proceed().map(|()| report)
}
