//! Whether a folder holds a game at all.

use hapi_vfs::{SkipReason, Skipped, Source, Vfs};

use crate::model::DefinitionFiles;
use crate::{Error, Result};

/// Only the base game has this file.
pub(crate) const BASE_GAME_MARK: &str = "palettes/palette.pal";

/// Whether the base game's own files are in the mount.
pub fn has_base_game(vfs: &Vfs) -> bool {
    vfs.is_file(BASE_GAME_MARK)
}

/// Whether the folder looks like a mod that is yet to be packed: it has loose definitions, and
/// neither an archive nor the base game.
pub fn is_work_folder(vfs: &Vfs) -> bool {
    vfs.sources().iter().all(Source::is_loose) && !has_base_game(vfs) && has_definitions(vfs)
}

fn has_definitions(vfs: &Vfs) -> bool {
    DefinitionFiles::of(vfs).is_ok_and(|files| !files.is_empty())
}

/// Fails if there is no archive and no definition, where a report of no faults would mislead.
/// An archive that is refused or was added counts, since there is something to say about it.
pub fn ensure_game(vfs: &Vfs) -> Result<()> {
    let counts = |skipped: &Skipped| {
        skipped.is_added()
            || matches!(skipped.reason(), SkipReason::Refused(_) | SkipReason::PastLimit { .. })
    };
    if !vfs.sources().iter().all(Source::is_loose)
        || vfs.skipped().iter().any(counts)
        || has_definitions(vfs)
    {
        return Ok(());
    }
    let is_hpi_below = |skipped: &&Skipped| {
        *skipped.reason() == SkipReason::Subdirectory
            && skipped.relative_path().has_extension("hpi")
    };
    let below = vfs.skipped().iter().filter(is_hpi_below);
    let nearest = below.min_by_key(|skipped| skipped.relative_path().names().count());
    Err(Error::NoGame {
        folder: vfs.root().to_owned(),
        subfolder: nearest.and_then(|skipped| Some(skipped.path().parent()?.to_owned())),
    })
}
