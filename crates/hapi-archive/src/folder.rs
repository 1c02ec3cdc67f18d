//! A host folder as a [`Tree`], in the order in which Windows lists it.

use std::fs::{self, DirEntry, Metadata};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;
use rayon::prelude::*;

use crate::path::{compare_names, decode_host_name, is_usable_name};
use crate::source::{HostFile, Stamp};
use crate::staging;
use crate::tree::{Backing, Layout, Parent, Record, TreeBuilder};
use crate::{Error, ErrorKind, GamePath, Limit, Limits, Result, Tree};

/// Fewer items than this are not worth another thread.
const ITEMS_PER_TASK: usize = 256;

/// A snapshot of the names below a host folder. Symbolic links are followed.
///
/// Folders whose names differ only by case are merged. Files that do are all kept, and as in an
/// archive, the last is the one that a path leads to.
#[derive(Debug)]
pub struct Folder {
    tree: Tree,
    fingerprint: u64,
}

/// Something that a scan has come across, and can leave out.
#[derive(Debug)]
pub struct FolderItem {
    path: GamePath,
    name_len: usize,
    host_path: PathBuf,
    pub(crate) is_link: bool,
    kind: Result<Kind>,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Kind {
    File(Stamp),
    Folder,
}

impl FolderItem {
    /// Its path from the top of the scan.
    pub fn path(&self) -> &GamePath {
        &self.path
    }

    /// Its path on the host.
    pub fn host_path(&self) -> &Path {
        &self.host_path
    }

    /// Whether it is a folder.
    pub fn is_dir(&self) -> bool {
        matches!(self.kind, Ok(Kind::Folder))
    }

    /// Whether its name starts with a dot, like `.git`.
    pub fn is_hidden(&self) -> bool {
        self.name().starts_with('.')
    }

    /// Whether it is `canonical`, a path from [`fs::canonicalize`].
    pub fn is_at(&self, canonical: &Path) -> bool {
        // Comparing names first saves resolving every item.
        (self.is_link || self.host_path.file_name() == canonical.file_name())
            && fs::canonicalize(&self.host_path).is_ok_and(|own| own == canonical)
    }

    fn name(&self) -> &str {
        &self.path.as_str()[self.path.as_str().len() - self.name_len..]
    }

    fn new(folder: &str, entry: &DirEntry) -> FolderItem {
        let host_name = entry.file_name();
        let name = decode_host_name(&host_name);
        let path = if folder.is_empty() { name.to_string() } else { [folder, "/", &name].concat() };
        let host_path = entry.path();
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let kind = match is_usable_name(&name) {
            true => classify(entry, &host_path, is_link),
            // Some unzippers on Unix keep the backslashes of a Windows path.
            false => Err(ErrorKind::UnusableName.into()),
        };
        let kind = kind.map_err(Error::at(&host_path));
        FolderItem {
            path: GamePath::verbatim(path),
            name_len: name.len(),
            host_path,
            is_link,
            kind,
        }
    }
}

/// One folder of the tree, which may be several on the host.
struct Pending {
    parent: Parent,
    path: GamePath,
    host_paths: Vec<PathBuf>,
}

impl Folder {
    /// Scans everything below `root`, within the default limits.
    pub fn open(root: impl AsRef<Path>) -> Result<Folder> {
        Folder::scan(root, Limits::default(), |_| true)
    }

    /// Scans what `keep` accepts below `root`. A folder that it rejects is not entered.
    ///
    /// Only an unreadable `root` or too many entries fail the scan. Anything else that cannot be
    /// used becomes one of the [`problems`](Self::problems).
    pub fn scan(
        root: impl AsRef<Path>,
        limits: Limits,
        mut keep: impl FnMut(&FolderItem) -> bool,
    ) -> Result<Folder> {
        let root = root.as_ref();
        let mut scan = Scan {
            tree: TreeBuilder::new(limits),
            files: Vec::new(),
            problems: Vec::new(),
            fingerprint: 0,
        };
        let mut level = vec![Pending {
            parent: Parent::ROOT,
            path: GamePath::default(),
            host_paths: vec![root.to_owned()],
        }];
        while !level.is_empty() {
            let listings: Vec<_> = level.par_iter().map(list).collect();
            let mut next_level = Vec::new();
            for (folder, (items, errors)) in level.iter().zip(listings) {
                for error in errors {
                    if folder.path.as_str().is_empty() {
                        return Err(error);
                    }
                    scan.problems.push(error);
                }
                for item in items {
                    scan.take(folder.parent, item, &mut keep, &mut next_level)
                        .map_err(Error::at(root))?;
                }
            }
            level = next_level;
        }
        let tree = scan.tree.finish(Backing::Folder {
            root: root.to_owned(),
            files: scan.files,
            problems: scan.problems,
        });
        Ok(Folder { tree, fingerprint: scan.fingerprint })
    }

    /// Its files and folders.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// What the tree lacks because it could not be used: unreadable folders, broken or looping
    /// links, pipes, and paths past a limit.
    pub fn problems(&self) -> &[Error] {
        self.tree.problems()
    }

    /// A hash of the name, size and times of everything that the scan saw, kept or not. A later
    /// scan by the same program gives the same value unless something has changed.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// A value like [`fingerprint`](Self::fingerprint) for the one file at `path`.
    #[doc(hidden)]
    pub fn fingerprint_of(path: &Path) -> Result<u64> {
        let metadata = fs::metadata(path).map_err(Error::at(path))?;
        Ok(FixedState::default().hash_one(Stamp::of(&metadata)))
    }
}

struct Scan {
    tree: TreeBuilder,
    files: Vec<HostFile>,
    problems: Vec<Error>,
    fingerprint: u64,
}

impl Scan {
    fn take(
        &mut self,
        parent: Parent,
        item: FolderItem,
        keep: &mut impl FnMut(&FolderItem) -> bool,
        next_level: &mut Vec<Pending>,
    ) -> Result<()> {
        let state = (self.fingerprint, item.path.as_str(), item.kind.as_ref().ok());
        self.fingerprint = FixedState::default().hash_one(state);
        if !keep(&item) {
            return Ok(());
        }
        let added = match item.kind {
            Err(error) => Err(error),
            Ok(Kind::File(stamp)) => {
                let record = Record::new(Layout::Host, self.files.len() as u32, 0);
                let added = self
                    .tree
                    .add_file(parent, item.name(), record)
                    .map_err(Error::at(&item.host_path));
                added.map(|()| self.files.push(HostFile { path: item.host_path, stamp }))
            }
            Ok(Kind::Folder) => match next_level.last_mut().filter(|last| last.path == item.path) {
                Some(same_name) => {
                    same_name.host_paths.push(item.host_path);
                    Ok(())
                }
                None => {
                    let added = self
                        .tree
                        .add_folder(parent, item.name())
                        .map_err(Error::at(&item.host_path));
                    added.map(|parent| {
                        next_level.push(Pending {
                            parent,
                            path: item.path,
                            host_paths: vec![item.host_path],
                        })
                    })
                }
            },
        };
        match added {
            Err(error)
                if matches!(error.kind(), ErrorKind::Limit { limit: Limit::Entries, .. }) =>
            {
                return Err(error);
            }
            Err(error) => self.problems.push(error),
            Ok(()) => {}
        }
        Ok(())
    }
}

/// The items of one folder in listing order, and why any part of it could not be listed.
fn list(folder: &Pending) -> (Vec<FolderItem>, Vec<Error>) {
    let (mut items, mut errors) = (Vec::new(), Vec::new());
    for host_path in &folder.host_paths {
        match fs::read_dir(host_path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => {
                let entries = entries.par_iter().with_min_len(ITEMS_PER_TASK);
                items.par_extend(entries.map(|entry| FolderItem::new(folder.path.as_str(), entry)));
            }
            Err(cause) => errors.push(Error::at(host_path)(cause)),
        }
    }
    items.retain(|item| !item.name().starts_with(staging::PREFIX));
    // The tie-breaks make the order the same on every host, and let a folder win over a file.
    items.par_sort_unstable_by(|a, b| {
        compare_names(a.name(), b.name())
            .then_with(|| (a.is_dir(), &a.host_path).cmp(&(b.is_dir(), &b.host_path)))
    });
    (items, errors)
}

fn classify(entry: &DirEntry, host_path: &Path, is_link: bool) -> Result<Kind> {
    // On Windows a folder's listing can lag behind its files, so ask the file itself.
    let metadata: Metadata =
        if is_link || cfg!(windows) { fs::metadata(host_path)? } else { entry.metadata()? };
    if metadata.is_file() {
        Ok(Kind::File(Stamp::of(&metadata)))
    } else if !metadata.is_dir() {
        Err(ErrorKind::NotAFile.into())
    } else if is_link && leads_to_ancestor(host_path)? {
        Err(ErrorKind::SymlinkLoop.into())
    } else {
        Ok(Kind::Folder)
    }
}

fn leads_to_ancestor(link: &Path) -> io::Result<bool> {
    let target = fs::canonicalize(link)?;
    let holds =
        |folder: &Path| fs::canonicalize(folder).is_ok_and(|folder| folder.starts_with(&target));
    Ok(link.ancestors().skip(1).any(holds))
}
