//! What a folder packs to. Everything that packs one, or predicts the result, asks here.

use std::fs;
use std::path::{Path, PathBuf};

use crate::layout::check_storable;
use crate::{
    Entry, Error, ErrorKind, Folder, FolderItem, GamePath, Limits, PackFault, Pattern, Result, Tree,
};

/// A host folder as it would be packed: what goes in, what stays out, and what is refused.
///
/// An archive is made to be handed on. So by default dot-files stay out, and a link is refused if
/// it leads outside the folder or to something that stays out.
///
/// ```no_run
/// let work = hapi_archive::WorkFolder::open("mymod")?;
/// work.problems().iter().for_each(|problem| println!("{problem}"));
/// println!("{} files", work.tree().files().count());
/// # Ok::<(), hapi_archive::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct WorkFolder {
    folder: Folder,
    left_out: LeftOut,
}

/// Which parts of a folder are packed.
#[derive(Clone, Debug, Default)]
pub struct WorkOptions {
    /// Take names that start with a dot, such as `.git`.
    pub hidden: bool,
    /// Leave out the files and folders that match.
    pub exclude: Vec<Pattern>,
    /// Take what links lead to, even if it is outside the folder or excluded under its own name.
    pub follow_links: bool,
    /// Host files and folders to leave out, such as archives that are inputs in their own right.
    pub pass_over: Vec<PathBuf>,
    /// What the folder may hold.
    pub limits: Limits,
}

/// What a [`WorkFolder`] leaves out, by reason. A folder stands for all that it holds.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LeftOut {
    /// Names that start with a dot.
    pub hidden: Vec<GamePath>,
    /// What [`WorkOptions::exclude`] matches.
    pub excluded: Vec<GamePath>,
    /// The archive that is being written.
    pub target: Vec<GamePath>,
    /// What [`WorkOptions::pass_over`] names.
    #[cfg_attr(feature = "serde", serde(rename = "inputs"))]
    pub passed_over: Vec<GamePath>,
}

impl WorkOptions {
    /// Scans the folder at `root`. It fails only as [`Folder::scan`] does.
    pub fn open(&self, root: impl AsRef<Path>) -> Result<WorkFolder> {
        self.open_for(root, |_| false)
    }

    /// Like [`open`](Self::open), but leaves out the archive that is being written, which
    /// `is_target` recognises.
    pub fn open_for(
        &self,
        root: impl AsRef<Path>,
        is_target: impl Fn(&FolderItem) -> bool,
    ) -> Result<WorkFolder> {
        let pass_over: Vec<PathBuf> = self.pass_over.iter().flat_map(fs::canonicalize).collect();
        let (mut left_out, mut problems) = (LeftOut::default(), Vec::new());
        let mut folder = Folder::scan(root, self.limits, |item| {
            let list = match item {
                _ if is_target(item) => &mut left_out.target,
                _ if pass_over.iter().any(|path| item.is_at(path)) => &mut left_out.passed_over,
                _ if self.excludes(item.path()) => &mut left_out.excluded,
                _ if item.is_hidden() && !self.hidden => &mut left_out.hidden,
                _ => {
                    let leak = self.leak(item);
                    let is_kept = leak.is_none();
                    // A name that cannot be stored stays in the tree, so that its file is checked.
                    let problem =
                        leak.or_else(|| check_storable(item.path()).err().map(ErrorKind::Pack));
                    problems.extend(problem.map(Error::at(item.host_path())));
                    return is_kept;
                }
            };
            list.push(item.path().clone());
            false
        })?;
        problems.extend(folder.tree().files().filter_map(file_problem));
        folder.add_problems(problems);
        Ok(WorkFolder { folder, left_out })
    }

    fn excludes(&self, path: &GamePath) -> bool {
        self.exclude.iter().any(|pattern| pattern.covers(path))
    }

    /// Why the link that leads to `item` may not be followed.
    fn leak(&self, item: &FolderItem) -> Option<ErrorKind> {
        let link = item.link.as_ref()?;
        match &link.inside {
            Some(path) if !self.hidden && path.names().any(|name| name.starts_with('.')) => {
                Some(PackFault::LinkToHidden(path.clone()).into())
            }
            _ if self.follow_links => None,
            Some(path) => {
                self.excludes(path).then(|| PackFault::LinkToExcluded(path.clone()).into())
            }
            None => Some(ErrorKind::LinkLeadsOutside(link.target.clone())),
        }
    }
}

fn file_problem(file: Entry<'_>) -> Option<Error> {
    if file.size() > u32::MAX.into() {
        return Some(file.blame(PackFault::TooLarge));
    }
    let rival = (!file.is_visible()).then(|| file.tree().get(file.path())).flatten();
    rival.filter(Entry::is_dir).map(|folder| file.blame(ErrorKind::Clash(folder.path())))
}

impl WorkFolder {
    /// Scans the folder at `root`, with the default [`WorkOptions`].
    pub fn open(root: impl AsRef<Path>) -> Result<WorkFolder> {
        WorkOptions::default().open(root)
    }

    /// The files and folders that go in.
    pub fn tree(&self) -> &Tree {
        self.folder.tree()
    }

    /// What stays out on purpose.
    pub fn left_out(&self) -> &LeftOut {
        &self.left_out
    }

    /// Every reason why packing refuses the folder: what cannot be read, links that would leak,
    /// and paths or sizes that no archive can hold.
    pub fn problems(&self) -> &[Error] {
        self.folder.problems()
    }

    /// The same tree and problems as a plain [`Folder`].
    pub fn into_folder(self) -> Folder {
        self.folder
    }
}

impl Folder {
    /// Scans what is safe to pack below `root`, as [`WorkFolder::open`] does.
    pub fn open(root: impl AsRef<Path>) -> Result<Folder> {
        WorkFolder::open(root).map(WorkFolder::into_folder)
    }
}
