//! One name in a host folder: what it is, and where its links lead.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use crate::path::{decode_host_name, is_usable_name};
use crate::source::Stamp;
use crate::{Error, ErrorKind, GamePath, Result};

/// Something that a scan has come across, and can leave out.
#[derive(Debug)]
pub struct FolderItem {
    pub(super) path: GamePath,
    name_len: usize,
    pub(super) host_path: PathBuf,
    pub(super) is_link: bool,
    /// Where it really is, if it is a link or lies below one.
    pub(crate) link: Option<Box<Link>>,
    pub(super) kind: Result<Kind>,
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
pub(super) struct Place {
    pub(super) path: PathBuf,
    /// The same path with every link resolved.
    resolved: PathBuf,
    /// The resolved folders that hold the links which were followed to get here.
    trail: Vec<PathBuf>,
}

impl Place {
    /// The top of a scan.
    pub(super) fn top(path: &Path, resolved: &Path) -> Place {
        Place { path: path.to_owned(), resolved: resolved.to_owned(), trail: Vec::new() }
    }

    /// The place of `item`, which is a folder in this one.
    pub(super) fn enter(&self, item: &FolderItem) -> Place {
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
    pub(super) fn resolve(&self, item: &FolderItem) -> PathBuf {
        self.resolved.join(item.host_path.file_name().unwrap_or_default())
    }

    fn is_within(&self, folder: &Path) -> bool {
        self.trail.iter().chain([&self.resolved]).any(|place| place.starts_with(folder))
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Kind {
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

    pub(super) fn name(&self) -> &str {
        &self.path.as_str()[self.path.as_str().len() - self.name_len..]
    }

    pub(super) fn new(folder: &str, place: &Place, entry: &DirEntry, root: &Path) -> FolderItem {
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
            let is_loop = self.is_link && place.is_within(&target);
            let inside = target.strip_prefix(root).ok().map(GamePath::from_host);
            self.link = Some(Box::new(Link { target, inside }));
            if is_loop {
                return Err(ErrorKind::SymlinkLoop.into());
            }
        }
        match metadata {
            _ if metadata.is_file() => Ok(Kind::File(Stamp::of(&metadata))),
            _ if metadata.is_dir() => Ok(Kind::Folder),
            _ => Err(ErrorKind::NotAFile.into()),
        }
    }
}
