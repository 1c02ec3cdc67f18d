//! Files that do not decode.

use foldhash::HashMap;
use hapi_archive::{Entry, Limit, verify};
use hapi_vfs::{File, Progress, Vfs};

use crate::model::has_extension;
use crate::{Definitions, Finding, Result};

/// The archived files that the game can read, but for the text that is decoded already. The first
/// list has the sprites, models and terrain, many of which the rules will decode, and the second the rest.
pub(super) fn left_to_decode<'a>(
    vfs: &'a Vfs,
    game: Option<&Definitions>,
) -> Result<(Vec<File<'a>>, Vec<File<'a>>)> {
    let is_decoded =
        |file: &File<'_>| game.is_some_and(|game| game.loaded.decoded.contains(&file.id()));
    let files = vfs.files().filter(|file| file.source().archive().is_some() && !is_decoded(file));
    let (assets, others): (Vec<_>, Vec<_>) =
        files.partition(|&file| ["gaf", "3do", "tnt"].iter().any(|kind| has_extension(file, kind)));
    // The rules open some of these, so they cannot wait for the decoding to refuse.
    vfs.limits().check(Limit::TotalSize, assets.iter().chain(&others).map(File::size).sum())?;
    Ok((assets, others))
}

pub(super) fn check(
    vfs: &Vfs,
    files: &[File<'_>],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let entries: Vec<Entry<'_>> = files.iter().map(File::entry).collect();
    let damaged = verify(&entries, vfs.limits(), progress)?.damaged;
    // Each of the files wins its path, so the path leads back to it.
    let errors: HashMap<_, _> =
        damaged.into_iter().map(|(entry, error)| (entry.path(), error)).collect();
    let finding = |file: &File<'_>| Some(Finding::unreadable(*file, errors.get(&file.path())?));
    Ok(if errors.is_empty() { Vec::new() } else { files.iter().filter_map(finding).collect() })
}
