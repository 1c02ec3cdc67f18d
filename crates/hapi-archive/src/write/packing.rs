//! Packing host folders and archives into a target, with the rules that keep a user's work.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use super::replacement::{self, Tolerance};
use crate::host::save::Destination;
use crate::{
    Archive, Error, Existing, Filter, FolderItem, GamePath, LeftOut, OpenOptions, PackFault,
    Progress, Result, Tree, Version, WorkFolder, WorkOptions, WriteOptions, WriteReport,
    WriteWarning, Writer,
};

/// Folders and archives on the host that are to become one archive. The first to hold a path wins.
///
/// ```no_run
/// use hapi_archive::{PackTarget, Packing, Tolerance, WorkOptions, WriteOptions};
///
/// let target = PackTarget::File("rev31.gp3".as_ref(), Tolerance::NoLoss);
/// let packing = Packing::open(&["edits", "rev31.gp3"], target, &WorkOptions::default())?;
/// let options = packing.first_archive().map_or_else(WriteOptions::default, WriteOptions::like);
/// println!("{} files", packing.save(&options, &())?.written.files);
/// # Ok::<(), hapi_archive::Error>(())
/// ```
#[derive(Debug)]
pub struct Packing {
    inputs: Vec<Input>,
    filter: Filter,
    left_out: LeftOut,
    /// The patterns that exclude nothing.
    idle_excludes: Vec<String>,
    target: Option<(Destination, Tolerance)>,
}

/// Where a [`Packing`] will be written.
#[derive(Clone, Copy)]
pub enum PackTarget<'a> {
    /// A host file, and how much of an archive that is already there may be lost. If that archive
    /// is one of the inputs, it loses only what was excluded, which is always allowed.
    File(&'a Path, Tolerance),
    /// A stream. The function recognises the file that it leads to, in case an input holds that.
    Stream(&'a dyn Fn(&FolderItem) -> bool),
}

/// What a [`Packing`] wrote, and what it did not.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct PackReport {
    /// The new archive.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub written: WriteReport,
    /// What the inputs hold that was left out on purpose.
    pub left_out: LeftOut,
    /// The files of the replaced archive that the new one lacks.
    pub dropped: Vec<GamePath>,
}

#[derive(Debug)]
enum Input {
    Archive(Archive),
    Folder(WorkFolder),
}

impl Packing {
    /// Notes the state of the target, and then opens the inputs. The excludes of `options` apply
    /// to archives too.
    pub fn open(
        paths: &[impl AsRef<Path>],
        target: PackTarget<'_>,
        options: &WorkOptions,
    ) -> Result<Packing> {
        let paths = || paths.iter().map(AsRef::as_ref);
        let archives: Vec<PathBuf> = paths().filter(|path| path.is_file()).map(resolve).collect();
        let (destination, target_file) = match target {
            PackTarget::File(path, tolerance) => {
                replacement::ensure_names_a_file(path)?;
                let resolved = resolve(path);
                let tolerance =
                    if archives.contains(&resolved) { Tolerance::Any } else { tolerance };
                (Some((Destination::new(path, Existing::Replace)?, tolerance)), resolved)
            }
            PackTarget::Stream(_) => (None, PathBuf::new()),
        };
        let is_target = |item: &FolderItem| match target {
            PackTarget::File(..) => item.is_at(&target_file),
            PackTarget::Stream(is_target) => is_target(item),
        };

        let pass_over = [&options.pass_over[..], &archives].concat();
        let work = WorkOptions { pass_over, ..options.clone() };
        // Archives are not mapped, since Windows would not let the target replace a mapped input.
        let archive = OpenOptions { limits: options.limits, ..OpenOptions::default() };
        let open = |path: &Path| match path.is_dir() {
            true => work.open_for(path, is_target).map(Input::Folder),
            false => archive.open(path).map(Input::Archive),
        };
        let inputs: Vec<Input> = paths().map(open).collect::<Result<_>>()?;

        let filter = Filter { exclude: options.exclude.clone(), ..Filter::default() };
        let mut left_out = LeftOut::default();
        inputs.iter().for_each(|input| input.note_left_out(&filter, &mut left_out));
        let members = inputs.iter().filter_map(Input::archive).flat_map(|own| own.tree().entries());
        let paths = left_out.paths().cloned().chain(members.map(|entry| entry.path()));
        let idle = filter.unmatched_exclusions(paths).into_iter();
        let idle_excludes = idle.map(|pattern| pattern.as_str().into()).collect();
        Ok(Packing { inputs, filter, left_out, idle_excludes, target: destination })
    }

    /// The first input that is an archive, whose version and method a rewrite keeps.
    pub fn first_archive(&self) -> Option<&Archive> {
        self.inputs.iter().find_map(Input::archive)
    }

    /// Every reason why the inputs are refused. Writing fails with the first.
    ///
    /// An exclude that matches nothing is one of them if all inputs are archives: there it asks for
    /// a removal. With a folder it may be a standing rule, such as `*.bak`, and gets a warning.
    pub fn problems(&self) -> Vec<Error> {
        let has_folder = self.inputs.iter().any(|input| input.archive().is_none());
        let idle = self.idle_excludes.iter().filter(|_| !has_folder);
        let in_folders = self.inputs.iter().flat_map(|input| input.tree().problems()).cloned();
        in_folders.chain(idle.map(|glob| PackFault::IdleExclude(glob.clone()).into())).collect()
    }

    /// The paths of the files, in the order that `version` stores them.
    pub fn files(&self, version: Version) -> Result<Vec<GamePath>> {
        Ok(self.writer()?.files(version).collect())
    }

    /// Writes the archive to its [`PackTarget::File`], in one step.
    ///
    /// It fails if that would lose more than the tolerance allows, or if another program has
    /// changed the target since [`open`](Self::open).
    pub fn save(&self, options: &WriteOptions, progress: &dyn Progress) -> Result<PackReport> {
        let no_file = PackFault::InvalidOption("a stream cannot be saved as a file");
        let (destination, tolerance) = self.target.as_ref().ok_or(no_file)?;
        let writer = self.writer()?;
        let dropped =
            replacement::dropped(destination.path(), &writer, *tolerance, options.limits)?;
        Ok(self.report(writer.save_to(destination, options, progress)?, dropped))
    }

    /// Writes the archive to `sink`.
    pub fn write(
        &self,
        sink: impl Write + Seek + Send,
        options: &WriteOptions,
        progress: &dyn Progress,
    ) -> Result<PackReport> {
        Ok(self.report(self.writer()?.write(sink, options, progress)?, Vec::new()))
    }

    fn writer(&self) -> Result<Writer<'_>> {
        if let Some(problem) = self.problems().into_iter().next() {
            return Err(problem);
        }
        let mut writer = Writer::new();
        writer.merge(&self.inputs.iter().map(Input::tree).collect::<Vec<_>>(), &self.filter)?;
        Ok(writer)
    }

    fn report(&self, mut written: WriteReport, dropped: Vec<GamePath>) -> PackReport {
        written.warnings.extend(self.idle_excludes.iter().cloned().map(WriteWarning::IdleExclude));
        PackReport { written, left_out: self.left_out.clone(), dropped }
    }
}

impl Input {
    fn tree(&self) -> &Tree {
        match self {
            Input::Archive(archive) => archive.tree(),
            Input::Folder(folder) => folder.tree(),
        }
    }

    fn archive(&self) -> Option<&Archive> {
        if let Input::Archive(archive) = self { Some(archive) } else { None }
    }

    fn note_left_out(&self, filter: &Filter, left_out: &mut LeftOut) {
        match self {
            Input::Folder(folder) => left_out.append(folder.left_out()),
            Input::Archive(_) if filter.exclude.is_empty() => {}
            Input::Archive(archive) => {
                let paths = archive.tree().entries().map(|entry| entry.path());
                let is_topmost =
                    |path: &GamePath| path.parent().is_none_or(|up| filter.matches(&up));
                left_out
                    .excluded
                    .extend(paths.filter(|path| !filter.matches(path) && is_topmost(path)));
            }
        }
    }
}

impl LeftOut {
    fn paths(&self) -> impl Iterator<Item = &GamePath> {
        [&self.hidden, &self.excluded, &self.target, &self.passed_over].into_iter().flatten()
    }

    fn append(&mut self, more: &LeftOut) {
        self.hidden.extend_from_slice(&more.hidden);
        self.excluded.extend_from_slice(&more.excluded);
        self.target.extend_from_slice(&more.target);
        self.passed_over.extend_from_slice(&more.passed_over);
    }
}

impl std::fmt::Debug for PackTarget<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            PackTarget::File(path, tolerance) => {
                f.debug_tuple("File").field(path).field(tolerance).finish()
            }
            PackTarget::Stream(_) => f.write_str("Stream"),
        }
    }
}

/// One spelling for each host file. A path that cannot be resolved stands for itself.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
