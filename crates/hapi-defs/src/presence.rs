//! Whether a folder holds a game at all.

use hapi_vfs::{SkipReason, Skipped, Source, Vfs};

use crate::load::DefinitionFiles;
use crate::{Error, Result};

/// Fails if there is no archive and no definition, where a report of no faults would mislead.
/// An archive that is refused or was added counts, since there is something to say about it.
pub(crate) fn ensure_game(vfs: &Vfs, files: Option<&DefinitionFiles<'_>>) -> Result<()> {
    let counts = |skipped: &Skipped| {
        skipped.is_added() || matches!(skipped.reason(), SkipReason::Refused(_))
    };
    if !vfs.sources().iter().all(Source::is_loose)
        || vfs.skipped().iter().any(counts)
        || files.is_some_and(|files| files.all().next().is_some())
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
