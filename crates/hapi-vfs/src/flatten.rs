use std::fs;
use std::path::Path;

use hapi_archive::{ExtractOptions, ExtractReport, Extraction, Filter, GamePath, Progress};

use crate::{Error, File, Result, Vfs};

/// How [`Vfs::flatten`] writes.
#[derive(Clone, Debug, Default)]
pub struct FlattenOptions {
    /// Which paths to write.
    pub filter: Filter,
    /// Spell names as the winning sources do, instead of in lower case.
    pub keep_case: bool,
    /// Replace files that exist with other bytes, instead of keeping and reporting them.
    pub overwrite: bool,
    /// Afterwards, read every written file back and compare it with its source.
    pub verify: bool,
    /// Copy loose files that a symbolic link or a junction takes outside their game folder. By
    /// default they stop the job before it writes, since a downloaded folder can link to any of
    /// the user's files. Linked archives are always read.
    pub follow_links: bool,
}

impl FlattenOptions {
    /// Whether the filter selects `file`.
    ///
    /// # Errors
    ///
    /// It fails if the file is selected, but is behind a link that may not be followed.
    pub fn takes(&self, file: &File<'_>) -> Result<bool> {
        self.takes_at(&file.path(), file)
    }

    fn takes_at(&self, path: &GamePath, file: &File<'_>) -> Result<bool> {
        let is_selected = self.filter.matches(path);
        if is_selected && !self.follow_links {
            file.entry().ensure_inside()?;
        }
        Ok(is_selected)
    }
}

impl Vfs {
    /// Writes every file that the game can read below `target`, as an [`Extraction`] does.
    ///
    /// If `target` is inside the game folder, mount with [`Builder::ignore`](crate::Builder::ignore)
    /// so that an earlier result is not taken for loose files.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// # let target = tempfile::tempdir()?;
    /// let options = hapi_vfs::FlattenOptions { verify: true, ..Default::default() };
    /// let report = vfs.flatten(&target, &options, &())?;
    ///
    /// assert!(report.failures.is_empty());
    /// assert!(target.path().join("units/armcom.fbi").is_file());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flatten(
        &self,
        target: impl AsRef<Path>,
        options: &FlattenOptions,
        progress: &dyn Progress,
    ) -> Result<ExtractReport> {
        self.flatten_files(self.files(), target, options, progress)
    }

    /// Like [`flatten`](Self::flatten), for some of the files. Where a path is a file in one
    /// source and a folder in another, the one that comes first is written.
    pub fn flatten_files<'a>(
        &'a self,
        files: impl IntoIterator<Item = File<'a>>,
        target: impl AsRef<Path>,
        options: &FlattenOptions,
        progress: &dyn Progress,
    ) -> Result<ExtractReport> {
        let target = target.as_ref();
        if let Ok(existing) = fs::canonicalize(target) {
            let mut folders = self.sources().iter().filter(|source| source.archive().is_none());
            if folders.any(|source| {
                fs::canonicalize(source.path()).is_ok_and(|folder| folder == existing)
            }) {
                return Err(Error::TargetIsSource(target.to_owned()));
            }
        }
        let mut extraction = Extraction::new();
        for file in files {
            let path = if options.keep_case { file.path() } else { file.path().into_lowercase() };
            if options.takes_at(&path, &file)? {
                extraction.add(&path, file.entry());
            }
        }
        let options = ExtractOptions {
            overwrite: options.overwrite,
            verify: options.verify,
            limits: *self.limits(),
        };
        Ok(extraction.run(target, &options, progress)?)
    }
}
