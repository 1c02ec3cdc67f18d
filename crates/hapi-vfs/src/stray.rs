//! Loose files that the user meant to be mounted: a download that was never unpacked, or an
//! archive that was saved under another extension.
//!
//! Only files at the top of a game folder whose names suggest it are opened.

use hapi_archive::{Extension, GamePath};

/// What users add to an archive's name to keep the game from mounting it.
const SWITCHED_OFF: [&str; 6] = ["off", "disabled", "bak", "backup", "old", "orig"];

/// What a name suggests that a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stray {
    /// A `.zip`, `.rar` or `.7z` file.
    Package,
    /// A name such as `Hover.ufo.txt`.
    Misnamed,
}

impl Stray {
    pub(crate) fn of(path: &GamePath) -> Option<Stray> {
        let has_any = |extensions: &[&str]| extensions.iter().any(|one| path.has_extension(one));
        if has_any(&["zip", "rar", "7z"]) {
            Some(Stray::Package)
        } else if has_any(&SWITCHED_OFF) {
            None
        } else {
            intended_name(path).map(|_| Stray::Misnamed)
        }
    }
}

/// `Hover.ufo`, for `Hover.ufo.txt` or for a browser's `Hover.ufo (1)`.
pub(crate) fn intended_name(path: &GamePath) -> Option<GamePath> {
    let name = path.file_name();
    let cuts = name.rmatch_indices(['.', ' ']).map(|(end, _)| GamePath::new(&name[..end]));
    cuts.into_iter().find(|start| Extension::of(start).is_some())
}
