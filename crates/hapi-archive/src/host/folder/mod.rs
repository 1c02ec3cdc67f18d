//! A host folder as a [`Tree`], in the order in which Windows lists it.

mod item;

use std::fs;
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use rayon::prelude::*;

pub use self::item::FolderItem;
use self::item::{Kind, Place};
use crate::host::staging;
use crate::path::compare_names;
use crate::source::{HostFile, Stamp};
use crate::tree::{Backing, Item, Layout, Parent, TreeBuilder};
use crate::{Error, ErrorKind, GamePath, Limit, Limits, Result, Tree};

/// Fewer items than this are not worth another thread.
const ITEMS_PER_TASK: usize = 256;

/// By how many paths a scan may reach one link to a folder. Only links to folders that hold further
/// links get there, and each level of those can double the work.
const MAX_PATHS_TO_LINK: usize = 256;

/// A snapshot of the names below a host folder. Symbolic links are followed.
///
/// Folders whose names differ only by case are merged. Files that do are all kept, and as in an
/// archive, the last is the one that a path leads to.
#[derive(Debug)]
pub struct Folder {
    tree: Tree,
    fingerprint: u64,
}

/// One folder of the tree, which may be several on the host.
struct Pending {
    parent: Parent,
    path: GamePath,
    places: Vec<Place>,
}

impl Folder {
    /// Scans what `keep` accepts below `root`. A folder that it rejects is not entered.
    ///
    /// This follows every link, as the game does. To pack a folder, use a
    /// [`WorkFolder`](crate::WorkFolder), which lets nothing leak.
    ///
    /// Only an unreadable `root`, too many entries, or links that multiply fail the scan. Anything
    /// else that cannot be used becomes one of the [`problems`](Self::problems).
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
            paths_to_link: HashMap::default(),
        };
        // Some Windows drives, such as RAM disks, cannot resolve a path.
        let resolved = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        let mut level = vec![Pending {
            parent: Parent::ROOT,
            path: GamePath::default(),
            places: vec![Place::top(root, &resolved)],
        }];
        while !level.is_empty() {
            let listings: Vec<_> = level.par_iter().map(|folder| list(folder, &resolved)).collect();
            let mut next_level = Vec::new();
            for (folder, (items, errors)) in level.iter().zip(listings) {
                for error in errors {
                    if folder.path.as_str().is_empty() {
                        return Err(error);
                    }
                    scan.problems.push(error);
                }
                for (item, place) in items {
                    scan.take(folder.parent, place, item, &mut keep, &mut next_level)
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

    pub(crate) fn add_problems(&mut self, more: Vec<Error>) {
        if let Backing::Folder { problems, .. } = &mut self.tree.backing {
            problems.extend(more);
        }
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
    /// How often each link to a folder has been followed.
    paths_to_link: HashMap<PathBuf, usize>,
}

impl Scan {
    fn take(
        &mut self,
        parent: Parent,
        place: &Place,
        item: FolderItem,
        keep: &mut impl FnMut(&FolderItem) -> bool,
        next_level: &mut Vec<Pending>,
    ) -> Result<()> {
        let state = (self.fingerprint, item.path.as_str(), item.kind.as_ref().ok());
        self.fingerprint = FixedState::default().hash_one(state);
        if !keep(&item) {
            return Ok(());
        }
        if item.is_link && item.is_dir() {
            let paths = self.paths_to_link.entry(place.resolve(&item)).or_default();
            *paths += 1;
            if *paths > MAX_PATHS_TO_LINK {
                return Err(Error::at(&item.host_path)(ErrorKind::LinksMultiply(
                    MAX_PATHS_TO_LINK,
                )));
            }
        }
        let (len, is_outside) =
            (self.tree.len(), item.link.as_ref().is_some_and(|link| link.inside.is_none()));
        let added = match item.kind {
            Err(error) => Err(error),
            Ok(Kind::File(stamp)) => {
                let record = Item::new(Layout::Host, self.files.len() as u32, 0);
                let added = self.tree.add_file(parent, item.name(), record);
                let added = added.map_err(Error::at(&item.host_path));
                added.map(|()| self.files.push(HostFile { path: item.host_path, stamp }))
            }
            Ok(Kind::Folder) => self.add_folder(parent, place.enter(&item), &item, next_level),
        };
        if is_outside && self.tree.len() > len {
            self.tree.mark_last_outside();
        }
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

    fn add_folder(
        &mut self,
        parent: Parent,
        place: Place,
        item: &FolderItem,
        next_level: &mut Vec<Pending>,
    ) -> Result<()> {
        match next_level.last_mut().filter(|last| last.path == item.path) {
            Some(same_name) => same_name.places.push(place),
            None => {
                let parent =
                    self.tree.add_folder(parent, item.name()).map_err(Error::at(&place.path))?;
                next_level.push(Pending { parent, path: item.path.clone(), places: vec![place] });
            }
        }
        Ok(())
    }
}

/// The items of one folder in listing order, and why any part of it could not be listed.
fn list<'a>(folder: &'a Pending, root: &Path) -> (Vec<(FolderItem, &'a Place)>, Vec<Error>) {
    let (mut items, mut errors) = (Vec::new(), Vec::new());
    for place in &folder.places {
        match fs::read_dir(&place.path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => {
                let item =
                    |entry| (FolderItem::new(folder.path.as_str(), place, entry, root), place);
                items.par_extend(entries.par_iter().with_min_len(ITEMS_PER_TASK).map(item));
            }
            Err(cause) => errors.push(Error::at(&place.path)(cause)),
        }
    }
    items.retain(|(item, _)| !staging::is_staging_name(item.name()));
    // The tie-breaks make the order the same on every host, and let a folder win over a file.
    items.par_sort_unstable_by(|(a, _), (b, _)| {
        compare_names(a.name(), b.name())
            .then_with(|| (a.is_dir(), &a.host_path).cmp(&(b.is_dir(), &b.host_path)))
    });
    (items, errors)
}
