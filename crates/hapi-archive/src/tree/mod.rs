//! The names in an archive or a folder, and where each file's bytes are.

mod builder;
pub(crate) mod content;
mod entry;
pub(crate) mod name_tree;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use hapi_codec::Key;

pub(crate) use self::builder::{Parent, TreeBuilder};
pub use self::entry::{Entry, Visibility};
use self::name_tree::{NameTree, NodeId};
use crate::layout::v2;
use crate::source::{HostFile, Source};
use crate::{Error, ErrorKind, GamePath, Limits, PackFault, Result};

/// The files and folders of an [`Archive`](crate::Archive) or a [`Folder`](crate::Folder).
pub struct Tree {
    pub(crate) id: TreeId,
    pub(crate) nodes: NameTree<Item>,
    pub(crate) backing: Backing,
    pub(crate) limits: Limits,
}

/// What tells one tree from every other in the process.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TreeId(u64);

impl TreeId {
    fn new() -> TreeId {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        TreeId(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Where the bytes of a tree's files are.
pub(crate) enum Backing {
    Archive { source: Source, key: Key, details: Vec<v2::FileRecord> },
    Folder { root: PathBuf, files: Vec<HostFile>, problems: Vec<Error> },
}

/// What every entry has. It is small, because mounting a game builds tens of thousands.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub(crate) layout: Layout,
    pub(crate) visibility: Visibility,
    /// Whether a link takes this entry of a host folder outside that folder.
    pub(crate) is_outside: bool,
    /// The data's offset, or the index of the version 2 record or the [`HostFile`] that locate it.
    pub(crate) location: u32,
    pub(crate) size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Folder,
    /// The bytes alone, at `location`.
    Stored,
    /// A size table and its chunks, at `location`.
    Chunked,
    /// As its version 2 record says.
    Detailed,
    /// A file of its own on the host.
    Host,
    /// Bytes in memory that belong to no archive.
    Memory,
}

impl Item {
    const FOLDER: Item = Item::new(Layout::Folder, 0, 0);

    pub(crate) const fn new(layout: Layout, location: u32, size: u32) -> Item {
        Item { layout, visibility: Visibility::Visible, is_outside: false, location, size }
    }
}

impl Tree {
    /// A tree whose one entry is `bytes`.
    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Result<Tree> {
        let size = u32::try_from(bytes.len()).map_err(|_| PackFault::TooLarge)?;
        let mut builder = TreeBuilder::new(Limits::default());
        builder.add_file(Parent::ROOT, "bytes", Item::new(Layout::Memory, 0, size))?;
        let source = Source::Memory(std::sync::Arc::new(bytes));
        Ok(builder.finish(Backing::Archive { source, key: Key::NONE, details: Vec::new() }))
    }

    /// The host path of the archive or folder. An archive in memory has none.
    pub fn host_path(&self) -> Option<&Path> {
        match &self.backing {
            Backing::Archive { source, .. } => source.host_file().map(|file| file.path.as_path()),
            Backing::Folder { root, .. } => Some(root),
        }
    }

    /// What a host folder holds that its tree lacks.
    pub(crate) fn problems(&self) -> &[Error] {
        if let Backing::Folder { problems, .. } = &self.backing { problems } else { &[] }
    }

    /// The top folder.
    pub fn root(&self) -> Entry<'_> {
        Entry::new(self, NodeId::ROOT)
    }

    /// The file or folder that the game finds at `path`.
    pub fn get(&self, path: impl AsRef<str>) -> Option<Entry<'_>> {
        let entry = Entry::new(self, self.nodes.find(&GamePath::new(path))?);
        entry.is_visible().then_some(entry)
    }

    /// The file that the game finds at `path`, or [`ErrorKind::NotFound`].
    pub fn file(&self, path: impl AsRef<str>) -> Result<Entry<'_>> {
        let not_found = || {
            Error::from(ErrorKind::NotFound)
                .in_file(self.host_path())
                .in_member(GamePath::new(&path))
        };
        self.get(&path).filter(Entry::is_file).ok_or_else(not_found)
    }

    /// The bytes of the file at `path`.
    pub fn read(&self, path: impl AsRef<str>) -> Result<Vec<u8>> {
        self.file(path)?.read()
    }

    /// Every file and folder in stored order, including those that no path leads to.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.root().walk()
    }

    /// Every file in stored order, including those that no path leads to.
    pub fn files(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries().filter(Entry::is_file)
    }

    /// The number of entries, the root included. Each [`Entry::index`] is below it.
    #[doc(hidden)]
    pub fn entry_count(&self) -> usize {
        self.nodes.len()
    }

    /// The entry that has this [`Entry::index`].
    ///
    /// # Panics
    ///
    /// If `index` is not below [`entry_count`](Self::entry_count).
    #[inline]
    #[doc(hidden)]
    pub fn entry_at(&self, index: usize) -> Entry<'_> {
        assert!(index < self.nodes.len(), "no entry has index {index}");
        Entry::new(self, NodeId(index as u32))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("host_path", &self.host_path()).finish_non_exhaustive()
    }
}
