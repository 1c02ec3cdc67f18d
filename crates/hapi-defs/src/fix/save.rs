//! Putting a fix in the place of the earlier ones.

use std::fs;
use std::path::{self, Path, PathBuf};

use hapi_archive::{Archive, Existing, save_bytes};
use hapi_vfs::Progress;

use super::{Fix, seal};
use crate::trial::is_same_file;
use crate::{Error, Result};

/// An earlier fix in the game folder.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct EarlierFix {
    /// Its host path.
    #[cfg_attr(feature = "serde", serde(serialize_with = "hapi_archive::serialize_path"))]
    pub path: PathBuf,
    /// The file name that it is kept under, switched off, if it may hold changes of the user's own.
    pub kept_as: Option<String>,
}

impl EarlierFix {
    pub(super) fn new(path: &Path, is_disposable: bool) -> EarlierFix {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let others = (2..).map(|number| format!("{name}.{number}.bak"));
        let mut names = std::iter::once(format!("{name}.bak")).chain(others);
        let kept_as = names.find(|name| fs::symlink_metadata(path.with_file_name(name)).is_err());
        EarlierFix { path: path.to_owned(), kept_as: kept_as.filter(|_| !is_disposable) }
    }

    fn keep_copy(&self) -> Result<()> {
        let Some(name) = &self.kept_as else { return Ok(()) };
        let bytes = fs::read(&self.path).map_err(Error::at(&self.path))?;
        Ok(save_bytes(self.path.with_file_name(name), &bytes, Existing::Keep)?)
    }
}

impl Fix {
    /// Writes the archive, unless it [is empty](Self::is_empty). If `path` is in the game folder,
    /// the fixes that it [`replaces`](Self::replaces) then go.
    ///
    /// It fails if anything but a fix is at `path`. On Windows, a mount that maps an earlier fix
    /// has to be dropped first.
    pub fn save(&self, path: impl AsRef<Path>, progress: &dyn Progress) -> Result<()> {
        progress.proceed()?;
        let path = path.as_ref();
        let replaced = if self.is_installed_by(path) { &self.replaces[..] } else { &[] };
        let (in_place, others): (Vec<_>, Vec<_>) = replaced
            .iter()
            .partition(|earlier| !self.is_empty() && is_same_file(&earlier.path, path));
        in_place.iter().try_for_each(|earlier| earlier.keep_copy())?;
        if !self.is_empty() {
            let is_fix =
                !in_place.is_empty() || Archive::open(path).is_ok_and(|old| seal::fits(old.tree()));
            if !is_fix && path.is_file() {
                return Err(Error::NotAFix(path.to_owned()));
            }
            save_bytes(path, &self.archive, Existing::replace_if(is_fix))?;
        }
        others.iter().try_for_each(|earlier| {
            earlier.keep_copy()?;
            fs::remove_file(&earlier.path).map_err(Error::at(&earlier.path))
        })
    }

    /// Whether `path` is in the game folder, where the fix takes effect.
    pub fn is_installed_by(&self, path: &Path) -> bool {
        let path = path::absolute(path).unwrap_or_default();
        path.parent().is_some_and(|folder| is_same_file(folder, &self.game_folder))
    }
}
