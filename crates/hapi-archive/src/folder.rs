//! A host folder as a [`Tree`], in the order in which Windows lists it.

use std::fs::{self, DirEntry};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use crate::path::{compare_names, decode_host_name, is_usable_name};
use crate::source::{HostFile, Stamp};
use crate::staging;
use crate::tree::{Backing, Layout, Parent, Record, TreeBuilder};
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

/// Something that a scan has come across, and can leave out.
#[derive(Debug)]
pub struct FolderItem {
    path: GamePath,
    name_len: usize,
    host_path: PathBuf,
    is_link: bool,
    /// Where it really is, if it is a link or lies below one.
    pub(crate) link: Option<Box<Link>>,
    kind: Result<Kind>,
}

/// Where the links in an item's path lead.
#[derive(Debug)]
pub(crate) struct Link {
    /// The item's host path with every link resolved.
    pub(crate) target: PathBuf,
    /// That path from the top of the scan, unless it is outside.
    pub(crate) inside: Option<GamePath>,
}

/// A host folder that is to be listed.
struct Place {
    path: PathBuf,
    /// The same path with every link resolved.
    resolved: PathBuf,
    /// The resolved folders that hold the links which were followed to get here.
    trail: Vec<PathBuf>,
}

impl Place {
    /// The place of `item`, which is a folder in this one.
    fn enter(&self, item: &FolderItem) -> Place {
        let trail = self.trail.iter().chain(item.is_link.then_some(&self.resolved));
        Place {
            path: item.host_path.clone(),
            resolved: match &item.link {
                Some(link) => link.target.clone(),
                None => self.resolve(item),
            },
            trail: trail.cloned().collect(),
        }
    }

    /// The path of `item` in this folder, with every link resolved but the item itself.
    fn resolve(&self, item: &FolderItem) -> PathBuf {
        self.resolved.join(item.host_path.file_name().unwrap_or_default())
    }

    fn is_within(&self, folder: &Path) -> bool {
        self.trail.iter().chain([&self.resolved]).any(|place| place.starts_with(folder))
    }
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

    /// Fails if a link or a junction takes it outside the top of its scan.
    pub fn ensure_inside(&self, _root: &Path) -> Result<()> {
        let outside = self.link.as_ref().filter(|link| link.inside.is_none());
        outside.map_or(Ok(()), |link| {
            Err(Error::at(&self.host_path)(ErrorKind::LinkLeadsOutside(link.target.clone())))
        })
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

    fn new(folder: &str, place: &Place, entry: &DirEntry, root: &Path) -> FolderItem {
        let host_name = entry.file_name();
        let name = decode_host_name(&host_name);
        let path = if folder.is_empty() { name.to_string() } else { [folder, "/", &name].concat() };
        let mut item = FolderItem {
            path: GamePath::verbatim(path),
            name_len: name.len(),
            host_path: entry.path(),
            is_link: entry.file_type().is_ok_and(|kind| kind.is_symlink()),
            link: None,
            kind: Ok(Kind::Folder),
        };
        item.kind = item.examine(place, entry, root).map_err(Error::at(&item.host_path));
        item
    }

    /// Finds out what the item is, and where its links lead. `root` is the resolved top folder.
    fn examine(&mut self, place: &Place, entry: &DirEntry, root: &Path) -> Result<Kind> {
        // Some unzippers on Unix keep the backslashes of a Windows path.
        if !is_usable_name(self.name()) {
            return Err(ErrorKind::UnusableName.into());
        }
        // On Windows a folder's listing can lag behind its files, so ask the file itself.
        let asks_file = self.is_link || cfg!(windows);
        let metadata = if asks_file { fs::metadata(&self.host_path)? } else { entry.metadata()? };
        if self.is_link || !place.trail.is_empty() {
            let target = place.resolve(self);
            let target = if self.is_link { fs::canonicalize(target)? } else { target };
            if self.is_link && place.is_within(&target) {
                return Err(ErrorKind::SymlinkLoop.into());
            }
            let inside = target.strip_prefix(root).ok().map(GamePath::from_host);
            self.link = Some(Box::new(Link { target, inside }));
        }
        match metadata {
            _ if metadata.is_file() => Ok(Kind::File(Stamp::of(&metadata))),
            _ if metadata.is_dir() => Ok(Kind::Folder),
            _ => Err(ErrorKind::NotAFile.into()),
        }
    }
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
    /// Only an unreadable `root`, too many entries, or links that multiply fail the scan. Anything else that cannot be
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
            paths_to_link: HashMap::default(),
        };
        // Some Windows drives, such as RAM disks, cannot resolve a path.
        let resolved = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        let mut level = vec![Pending {
            parent: Parent::ROOT,
            path: GamePath::default(),
            places: vec![Place {
                path: root.to_owned(),
                resolved: resolved.clone(),
                trail: Vec::new(),
            }],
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
                let record = Record::new(Layout::Host, self.files.len() as u32, 0);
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
    items.retain(|(item, _)| !item.name().starts_with(staging::PREFIX));
    // The tie-breaks make the order the same on every host, and let a folder win over a file.
    items.par_sort_unstable_by(|(a, _), (b, _)| {
        compare_names(a.name(), b.name())
            .then_with(|| (a.is_dir(), &a.host_path).cmp(&(b.is_dir(), &b.host_path)))
    });
    (items, errors)
}
