//! Whether a new archive may take the place of what is at its target.

use std::path::{self, Path};

use crate::{
    Entry, Error, ErrorKind, Extension, Foreign, GamePath, Limits, OpenOptions, Result,
    TargetFault, Writer,
};

/// How many of an archive's files may be missing from the one that replaces it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tolerance {
    /// None. This suits a merge, where a loss means that an input was forgotten.
    #[default]
    NoLoss,
    /// Up to half. This suits a work folder, whose author deletes and renames files.
    Half,
    /// All of them, and the target need not be an archive.
    Any,
}

pub(super) fn ensure_names_a_file(target: &Path) -> Result<()> {
    if target.is_dir() || target.to_string_lossy().ends_with(path::is_separator) {
        return Err(Error::at(target)(TargetFault::IsFolder));
    }
    Ok(())
}

/// The files at `target` that `writer` lacks. It fails if they are more than `tolerance` allows.
pub(super) fn dropped(
    target: &Path,
    writer: &Writer<'_>,
    tolerance: Tolerance,
    limits: Limits,
) -> Result<Vec<GamePath>> {
    if !target.exists() {
        return Ok(Vec::new());
    }
    let old = match (OpenOptions { limits, ..OpenOptions::default() }).open(target) {
        Ok(old) => old,
        Err(error) if tolerance == Tolerance::Any || is_worthless(target, &error) => {
            return Ok(Vec::new());
        }
        Err(error) => {
            return Err(Error::at(target)(match error.kind() {
                ErrorKind::NotAnArchive(_) => TargetFault::NotAnArchive,
                cause => TargetFault::Unreadable(cause.to_string()),
            }));
        }
    };
    let files = || old.tree().files().filter(Entry::is_visible);
    let lost: Vec<GamePath> =
        files().map(|file| file.path()).filter(|path| !writer.has_file(path)).collect();
    let total = files().count();
    let allowed = match tolerance {
        Tolerance::NoLoss => 0,
        Tolerance::Half => total / 2,
        Tolerance::Any => total,
    };
    if lost.len() <= allowed {
        return Ok(lost);
    }
    Err(Error::at(target)(TargetFault::WouldLose {
        lost: lost.len(),
        total,
        first: lost[0].clone(),
    }))
}

/// Whether the file that failed to open is empty, or is what a failed attempt at an archive left.
fn is_worthless(target: &Path, error: &Error) -> bool {
    match error.kind() {
        ErrorKind::NotAnArchive(Foreign::Empty) => true,
        ErrorKind::NotAnArchive(Foreign::TooShort | Foreign::SavedAsText | Foreign::Unknown) => {
            Extension::of(&GamePath::from_file_name(target)).is_some()
        }
        _ => false,
    }
}
