//! The one way that files get written to the host.
//!
//! Nothing is written under its final name. A new file in an existing folder is finished in a
//! staging folder and renamed. A new folder, be it the target itself, is filled there and renamed
//! whole, which saves a rename for each file in it.

mod existing;
mod file;
mod options;
mod target;
mod windows_names;

use std::fmt;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use self::file::Outcome;
pub use self::options::{ExtractOptions, ExtractReport};
use self::target::{Outcomes, Target};
use super::staging::is_staging_name;
use crate::path::is_usable_name;
use crate::read::parallel::{check_total, map_files};
use crate::tree::content::Content;
use crate::tree::name_tree::{NameTree, NodeId};
use crate::{
    Entry, Error, ErrorKind, Filter, GamePath, Progress, Result, TargetFault, Tree, Visibility,
};

/// A set of files and folders to be written below one target.
///
/// No name or symbolic link leads it outside the target, and no partial file is ever under its
/// final name. A name that the target already has in another letter case is that same file or
/// folder, as it is to the game.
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
        if path.names().any(is_staging_name) {
            return Err(TargetFault::StagingName.into());
        }
        self.check_for_hosts(path, !content.is_folder())?;
        self.plan.place(path, content, std::convert::identity)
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
            _ if is_reserved && cfg!(windows) => return Err(TargetFault::ReservedName.into()),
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
    /// if it is past the limit or cancelled, if the disk is full, if a mapped archive is rewritten
    /// meanwhile, or if `target` cannot be made.
    pub fn run(
        self,
        target: impl AsRef<Path>,
        options: &ExtractOptions,
        progress: &dyn Progress,
    ) -> Result<ExtractReport> {
        let Extraction { plan, mut report, .. } = self;
        let all_files: Vec<Entry<'_>> = plan.ids().filter_map(|id| plan[id].file()).collect();
        check_total(&all_files, &options.limits)?;

        let target = Target::prepare(target.as_ref(), &plan, options, &mut report.failures)?;
        let (ids, files): (Vec<NodeId>, Vec<Entry<'_>>) = plan
            .ids()
            .filter(|&id| target.has_folder_for(id))
            .filter_map(|id| Some((id, plan[id].file()?)))
            .unzip();
        let outcomes = map_files(&files, progress, |index, task| target.write(ids[index], task));
        let mut outcomes: Outcomes = ids.into_iter().zip(outcomes).collect();
        progress.proceed()?;
        // Files in new folders were not checked one by one, so each archive is checked now.
        let mut sources = HashSet::default();
        let mut firsts = files.iter().filter(|file| sources.insert(file.tree().id));
        firsts.try_for_each(Entry::ensure_unchanged)?;
        target.publish(&mut outcomes, &mut report.failures)?;

        for (id, outcome) in outcomes {
            match outcome {
                Ok(Outcome::Written) => {
                    report.written += 1;
                    report.bytes_written += plan[id].file().map_or(0, |file| file.size());
                }
                Ok(Outcome::Unchanged) => report.unchanged += 1,
                Err(error) => report.failures.push(error),
            }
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
