//! Comparing a flattened tree, once it is mounted, with the game that it was made from.

use hapi_vfs::{File, Progress, Vfs};
use rayon::prelude::*;

use crate::folders::{CAMPAIGNS, is_in_any_language};
use crate::{Category, Change, Definitions, Location, Place, Result};

/// The folders that the game reads, besides those of the things that definitions refer to.
const OTHER_FOLDERS: [&str; 3] = ["bitmaps", CAMPAIGNS, "palettes"];

/// The definitions that lead to another place, or say something else there.
pub(super) fn changes(original: &Definitions, result: &Definitions) -> Vec<Change> {
    original.changes_unless(result, |a, b| {
        (&a.file, a.id, a.section().body()) == (&b.file, b.id, b.section().body())
    })
}

/// The files that the game would read from `result`, and that `original` lacks or has with other
/// bytes. A file that `is_written` was just written loose or found to be the same.
pub(super) fn foreign_files(
    original: &Vfs,
    result: &Vfs,
    is_written: impl Fn(&File<'_>) -> bool + Sync,
    progress: &dyn Progress,
) -> Result<Vec<Location>> {
    let foreign = |&file: &File<'_>| {
        progress.proceed()?;
        let is_foreign = match original.get(file.path()) {
            None => !file.source().is_loose() || is_in_game_folder(result, file),
            Some(old) if file.source().is_loose() && is_written(&old) => false,
            Some(old) => !old.entry().has_same_bytes(&file.entry()).unwrap_or(false),
        };
        Ok(is_foreign.then(|| Location::from(Place::from(file))))
    };
    let found: Vec<_> =
        result.files().collect::<Vec<_>>().par_iter().map(foreign).collect::<Result<_>>()?;
    Ok(found.into_iter().flatten().collect())
}

/// Whether a loader looks where the file is. A saved game or a program beside it changes nothing.
fn is_in_game_folder(vfs: &Vfs, file: File<'_>) -> bool {
    let (path, profile) = (file.path(), &vfs.rules().profile);
    let top = path.names().next().unwrap_or_default();
    let mut folders =
        Category::folders(profile).chain([profile.folders.download.as_str()]).chain(OTHER_FOLDERS);
    path.names().count() > 1 && folders.any(|folder| is_in_any_language(top, folder))
}
