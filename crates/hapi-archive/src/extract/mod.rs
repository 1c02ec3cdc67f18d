//! The one way that files get written to the host.
//!
//! Nothing is written under its final name. A new file in an existing folder is finished in a
//! staging folder and renamed. A new folder is filled there and renamed whole, which saves a
//! rename for each file in it.

mod file;
mod target;
mod windows_names;

use std::fmt;
use std::path::Path;

use foldhash::HashMap;

use self::file::Outcome;
use self::target::Target;
use crate::content::Content;
use crate::name_tree::{NameTree, NodeId};
use crate::parallel::{check_total, map_files};
use crate::path::is_usable_name;
use crate::{
    Entry, Error, ErrorKind, Filter, GamePath, Limits, Progress, Result, Tree, Visibility,
};

/// How an [`Extraction`] treats the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtractOptions {
    /// Replace files that exist with other bytes, instead of keeping and reporting them.
    pub overwrite: bool,
    /// Afterwards, read every written file back and compare it with its source.
    pub verify: bool,
    /// Only [`Limit::TotalSize`](crate::Limit) applies.
    pub limits: Limits,
}

/// What an [`Extraction`] did.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ExtractReport {
    /// Files written.
    pub written: usize,
    /// Their size.
    pub bytes_written: u64,
    /// Files that were already there with the right bytes.
    pub unchanged: usize,
    /// Members passed over because a later one has the same name.
    pub shadowed: usize,
    /// Paths that this host allows and Windows would not.
    pub not_portable: Vec<GamePath>,
    /// What could not be written. Everything else was.
    pub failures: Vec<Error>,
}

/// A set of files and folders to be written below one target.
///
/// No name or symbolic link leads it outside the target, and no partial file is ever under its
/// final name.
///
/// ```
/// # use hapi_archive::*;
/// # let mut writer = Writer::new();
/// # writer.add_bytes("docs/readme.txt", b"hello".to_vec())?;
/// # let archive = Archive::from_bytes(writer.to_vec(&WriteOptions::default())?)?;
/// # let target = tempfile::tempdir()?;
/// let extraction = Extraction::of_tree(archive.tree(), &Filter::default());
/// let report = extraction.run(&target, &ExtractOptions::default(), &())?;
///
/// assert!(report.failures.is_empty());
/// assert_eq!(std::fs::read(target.path().join("docs/readme.txt"))?, b"hello");
/// # Ok::<(), hapi_archive::Error>(())
/// ```
pub struct Extraction<'a> {
    plan: NameTree<Content<'a>>,
    /// The files with letters beyond ASCII, by their path as Windows and macOS compare it.
    by_host_case: HashMap<String, GamePath>,
    report: ExtractReport,
}

impl<'a> Extraction<'a> {
    /// An extraction of nothing yet.
    pub fn new() -> Extraction<'a> {
        Extraction {
            plan: NameTree::new(Content::Folder),
            by_host_case: HashMap::default(),
            report: ExtractReport::default(),
        }
    }

    /// An extraction of the files and folders of `tree` that `filter` takes, at their own paths.
    pub fn of_tree(tree: &'a Tree, filter: &Filter) -> Extraction<'a> {
        let mut extraction = Extraction::new();
        for entry in tree.entries() {
            let path = entry.path();
            match entry.visibility() {
                _ if !filter.matches(&path) => {}
                Visibility::Visible => extraction.add(&path, entry),
                _ if entry.is_dir() => {}
                Visibility::Shadowed => extraction.report.shadowed += 1,
                Visibility::UnusableName => {
                    extraction.report.failures.push(entry.blame(ErrorKind::UnusableName))
                }
            }
        }
        extraction
    }

    /// Adds a file, or a folder without its contents, at `path` below the target.
    ///
    /// A path that is unsafe, or that clashes with one added before, becomes a failure in the report.
    pub fn add(&mut self, path: &GamePath, entry: Entry<'a>) {
        if let Err(kind) = self.try_add(path, Content::of_entry(entry)) {
            self.report.failures.push(entry.blame(kind));
        }
    }

    /// Like [`add`](Self::add), for a file that holds `bytes`.
    pub fn add_bytes(&mut self, path: &GamePath, bytes: impl Into<Vec<u8>>) {
        let content = Content::of_bytes(bytes.into());
        if let Err(error) = content.and_then(|content| Ok(self.try_add(path, content)?)) {
            self.report.failures.push(error.in_member(path.clone()));
        }
    }

    /// Puts a failure in the report, for a file that the caller has chosen not to add.
    pub fn add_failure(&mut self, failure: Error) {
        self.report.failures.push(failure);
    }

    fn try_add(&mut self, path: &GamePath, content: Content<'a>) -> Result<(), ErrorKind> {
        if !path.names().all(is_usable_name) {
            return Err(ErrorKind::UnusableName);
        }
        self.check_for_hosts(path, !content.is_folder())?;
        self.plan.place(path, content)
    }

    /// Refuses a path that this host cannot have, and notes one that only Windows cannot.
    fn check_for_hosts(&mut self, path: &GamePath, is_file: bool) -> Result<(), ErrorKind> {
        let twin = (is_file && !path.as_str().is_ascii())
            .then(|| {
                self.by_host_case
                    .entry(path.as_str().to_lowercase())
                    .or_insert_with(|| path.clone())
            })
            .filter(|first| *first != path);
        let is_reserved = !path.names().all(windows_names::is_allowed);
        match twin {
            Some(first) if cfg!(any(windows, target_os = "macos")) => {
                return Err(ErrorKind::Clash(first.clone()));
            }
            _ if is_reserved && cfg!(windows) => return Err(ErrorKind::ReservedName),
            None if !is_reserved => {}
            _ => self.report.not_portable.push(path.clone()),
        }
        Ok(())
    }

    /// The paths of the files that it will write.
    pub fn files(&self) -> impl Iterator<Item = GamePath> {
        self.plan.ids().filter(|&id| !self.plan[id].is_folder()).map(|id| self.plan.path(id))
    }

    /// Writes everything below `target`, which is made if need be, on all cores.
    ///
    /// One file's failure goes in the report, and the rest are still written. The whole run fails
    /// if it is past the limit or cancelled, if the disk is full, or if `target` cannot be made.
    pub fn run(
        self,
        target: impl AsRef<Path>,
        options: &ExtractOptions,
        progress: &dyn Progress,
    ) -> Result<ExtractReport> {
        let Extraction { plan, mut report, .. } = self;
        let all_files: Vec<Entry<'_>> = plan.ids().filter_map(|id| plan[id].file()).collect();
        check_total(&all_files, &options.limits)?;

        let target = Target::prepare(target.as_ref(), &plan, &mut report.failures)?;
        let (ids, files): (Vec<NodeId>, Vec<Entry<'_>>) = plan
            .ids()
            .filter(|&id| target.has_folder_for(id))
            .filter_map(|id| Some((id, plan[id].file()?)))
            .unzip();
        let outcomes = map_files(&files, progress, |index, task| {
            target.write(ids[index], task, options.overwrite)
        });
        progress.proceed()?;
        target.publish(&mut report.failures)?;

        let mut written = Vec::new();
        for (index, outcome) in outcomes.into_iter().enumerate() {
            match outcome {
                Ok(Outcome::Written) => written.push(index),
                Ok(Outcome::Unchanged) => report.unchanged += 1,
                Err(error) => report.failures.push(error),
            }
        }
        let written_files: Vec<Entry<'_>> = written.iter().map(|&index| files[index]).collect();
        report.written = written.len();
        report.bytes_written = written_files.iter().map(Entry::size).sum();

        if options.verify {
            let results = map_files(&written_files, progress, |index, task| {
                let path = target.final_path(ids[written[index]]);
                if file::matches(task.strictly(), &path)? {
                    Ok(())
                } else {
                    Err(Error::at(&path)(ErrorKind::Mismatch))
                }
            });
            progress.proceed()?;
            report.failures.extend(results.into_iter().filter_map(Result::err));
        }
        Ok(report)
    }
}

impl Default for Extraction<'_> {
    fn default() -> Self {
        Extraction::new()
    }
}

impl fmt::Debug for Extraction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files()).finish()
    }
}
