use std::fmt;
use std::path::{Path, PathBuf};

use hapi_codec::Key;

use crate::name_tree::{NameTree, NodeId};
use crate::path::{holds_separator, is_navigation};
use crate::source::{HostFile, Source};
use crate::{Entry, Error, ErrorKind, GamePath, Limit, Limits, Result, Visibility};

/// The files and folders of an [`Archive`](crate::Archive) or a [`Folder`](crate::Folder).
pub struct Tree {
    pub(crate) nodes: NameTree<Record>,
    pub(crate) backing: Backing,
    pub(crate) limits: Limits,
}

/// Where the bytes of a tree's files are.
pub(crate) enum Backing {
    Archive { source: Source, key: Key, details: Vec<Details> },
    Folder { root: PathBuf, files: Vec<HostFile>, problems: Vec<Error> },
}

/// What every entry has. It is small, because mounting a game builds tens of thousands.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) layout: Layout,
    pub(crate) visibility: Visibility,
    /// Whether a link takes this entry of a host folder outside that folder.
    pub(crate) is_outside: bool,
    /// The data's offset, or the index of the [`Details`] or the [`HostFile`] that locate it.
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
    /// As its [`Details`] say.
    Detailed,
    /// A file of its own on the host.
    Host,
}

/// The rest of a version 2 file record.
pub(crate) struct Details {
    pub(crate) offset: u32,
    /// The length of the one chunk, or 0 for the bytes alone.
    pub(crate) stored_len: u32,
    pub(crate) date: u32,
    pub(crate) checksum: u32,
}

impl Record {
    const FOLDER: Record = Record::new(Layout::Folder, 0, 0);

    pub(crate) const fn new(layout: Layout, location: u32, size: u32) -> Record {
        Record { layout, visibility: Visibility::Visible, is_outside: false, location, size }
    }
}

impl Tree {
    /// A tree whose one entry is `bytes`.
    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Result<Tree> {
        let size = u32::try_from(bytes.len()).map_err(|_| ErrorKind::TooLarge)?;
        let mut builder = TreeBuilder::new(Limits::default());
        builder.add_file(Parent::ROOT, "bytes", Record::new(Layout::Stored, 0, size))?;
        let source = Source::Memory(Box::new(bytes));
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

/// A folder of a tree under construction.
#[derive(Clone, Copy)]
pub(crate) struct Parent {
    id: NodeId,
    depth: u64,
    path_len: u64,
}

impl Parent {
    pub(crate) const ROOT: Parent = Parent { id: NodeId::ROOT, depth: 0, path_len: 0 };
}

/// Applies the limits and the game's name rules, whatever the entries come from.
pub(crate) struct TreeBuilder {
    nodes: NameTree<Record>,
    limits: Limits,
    /// Reports spell out every path, however few bytes the names share in the archive.
    path_bytes: u64,
    hides_folders: bool,
}

impl TreeBuilder {
    pub(crate) fn new(limits: Limits) -> TreeBuilder {
        TreeBuilder {
            nodes: NameTree::new(Record::FOLDER),
            limits,
            path_bytes: 0,
            hides_folders: false,
        }
    }

    pub(crate) fn reserve(&mut self, entries: usize, name_bytes: usize) {
        self.nodes.reserve(entries.min(self.limits.get(Limit::Entries) as usize), name_bytes);
    }

    /// The number of entries added.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    #[inline]
    pub(crate) fn add_file(&mut self, parent: Parent, name: &str, record: Record) -> Result<()> {
        self.add(parent, name, record).map(drop)
    }

    pub(crate) fn add_folder(&mut self, parent: Parent, name: &str) -> Result<Parent> {
        self.limits.check(Limit::Depth, parent.depth + 1)?;
        let id = self.add(parent, name, Record::FOLDER)?;
        Ok(Parent {
            id,
            depth: parent.depth + 1,
            path_len: parent.path_len + name.len() as u64 + 1,
        })
    }

    #[inline]
    fn add(&mut self, parent: Parent, name: &str, record: Record) -> Result<NodeId> {
        self.limits.check(Limit::Entries, self.nodes.len() as u64)?;
        let path_len = parent.path_len + name.len() as u64;
        self.limits.check(Limit::NameLength, path_len)?;
        self.path_bytes += path_len;
        self.limits.check(Limit::DirectorySize, self.path_bytes)?;
        let (id, earlier) = self.nodes.push(parent.id, name, record);
        if is_navigation(name) {
            self.hide(id, Visibility::UnusableName);
        } else if let Some(earlier) = earlier {
            self.hide(earlier, Visibility::Shadowed);
        }
        Ok(id)
    }

    /// Notes that the entry added last is reached through a link that leads outside.
    pub(crate) fn mark_last_outside(&mut self) {
        let last = NodeId(self.len() as u32);
        self.nodes[last].is_outside = true;
    }

    fn hide(&mut self, id: NodeId, visibility: Visibility) {
        self.nodes[id].visibility = visibility;
        self.hides_folders |= self.nodes[id].layout == Layout::Folder;
    }

    pub(crate) fn finish(mut self, backing: Backing) -> Tree {
        // One search of all the names nearly always saves one for each.
        if holds_separator(self.nodes.all_names()) {
            for id in self.nodes.ids() {
                if holds_separator(self.nodes.name(id)) {
                    self.hide(id, Visibility::UnusableName);
                }
            }
        }
        let TreeBuilder { mut nodes, limits, hides_folders, .. } = self;
        if hides_folders {
            for id in nodes.ids() {
                nodes[id].visibility = nodes[id].visibility.max(nodes[nodes.parent(id)].visibility);
            }
        }
        Tree { nodes, backing, limits }
    }
}
