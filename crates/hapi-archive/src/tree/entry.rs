use std::fmt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::layout::v2;
use crate::path::split_extension;
use crate::source::HostFile;
use crate::tree::name_tree::NodeId;
use crate::tree::{Backing, Item, Layout, TreeId};
use crate::{Error, ErrorKind, GamePath, PathHash, Result, Tree};

/// Whether a path leads to an entry. A folder passes its state down to what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Visibility {
    /// The game finds it.
    Visible,
    /// A later entry in the same folder has the same name, and the game finds that one.
    Shadowed,
    /// Its name is empty, `.` or `..`, or holds a separator.
    UnusableName,
}

/// A file or folder in a [`Tree`]. Two are equal if they are the same entry of the same tree.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    tree: &'a Tree,
    id: NodeId,
}

impl<'a> Entry<'a> {
    #[inline]
    pub(crate) fn new(tree: &'a Tree, id: NodeId) -> Entry<'a> {
        Entry { tree, id }
    }

    /// The tree that holds it.
    pub fn tree(&self) -> &'a Tree {
        self.tree
    }

    /// A number that is unique in its tree, for [`Tree::entry_at`].
    #[inline]
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        self.id.index()
    }

    /// The name as stored.
    pub fn name(&self) -> &'a str {
        self.tree.nodes.name(self.id)
    }

    /// What follows the last dot of its name.
    pub fn extension(&self) -> Option<&'a str> {
        split_extension(self.name()).1
    }

    /// The path as stored.
    pub fn path(&self) -> GamePath {
        self.tree.nodes.path(self.id)
    }

    /// The names of its path, from its own up to the top folder's, without building the path.
    #[doc(hidden)]
    pub fn names_upward(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tree.nodes.names_upward(self.id)
    }

    /// The hash of its path, which is already known.
    #[inline]
    #[doc(hidden)]
    pub fn path_hash(&self) -> PathHash {
        self.tree.nodes.hash(self.id)
    }

    /// The hash of its folder's path.
    #[inline]
    #[doc(hidden)]
    pub fn folder_hash(&self) -> PathHash {
        self.tree.nodes.hash(self.tree.nodes.parent(self.id))
    }

    /// Whether it is a folder.
    #[inline]
    pub fn is_dir(&self) -> bool {
        self.record().layout == Layout::Folder
    }

    /// Whether it is a file.
    #[inline]
    pub fn is_file(&self) -> bool {
        !self.is_dir()
    }

    /// Whether a path leads to it, and if not, why.
    #[inline]
    pub fn visibility(&self) -> Visibility {
        self.record().visibility
    }

    /// Whether a path leads to it.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.visibility() == Visibility::Visible
    }

    /// What a folder holds, in stored order.
    pub fn children(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let tree = self.tree;
        tree.nodes.children(self.id).map(move |id| Entry::new(tree, id))
    }

    /// The entry that the game finds under `name` in this folder.
    pub fn child(&self, name: &str) -> Option<Entry<'a>> {
        self.tree
            .nodes
            .child(self.id, name)
            .map(|id| Entry::new(self.tree, id))
            .filter(Entry::is_visible)
    }

    /// Everything below a folder in stored order, entering each subfolder where it stands.
    pub fn walk(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let tree = self.tree;
        tree.nodes.walk(self.id).map(move |id| Entry::new(tree, id))
    }

    /// The decoded size in bytes; 0 for a folder.
    #[inline]
    pub fn size(&self) -> u64 {
        self.own_host_file().map_or(self.record().size.into(), |file| file.stamp.len)
    }

    /// The date of a version 2 member, or the modification time of a host file.
    pub fn modified(&self) -> Option<SystemTime> {
        match self.details() {
            Some(v2::FileRecord { date: 0, .. }) => None,
            Some(details) => {
                Some(SystemTime::UNIX_EPOCH + Duration::from_secs(details.date.into()))
            }
            None => self.own_host_file()?.stamp.modified,
        }
    }

    /// Whether it is stored in chunks.
    pub fn is_compressed(&self) -> bool {
        self.record().layout == Layout::Chunked
            || self.details().is_some_and(|details| details.stored_len != 0)
    }

    /// The host file that holds its bytes: the archive, or the loose file itself.
    pub fn host_path(&self) -> Option<&'a Path> {
        self.host_file().map(|file| file.path.as_path())
    }

    /// Whether a symbolic link or a junction, at its path or above, takes it outside the scanned
    /// [`Folder`](crate::Folder). The scan has noted this, so the host is not asked.
    pub fn is_outside(&self) -> bool {
        self.record().is_outside
    }

    /// Fails with [`ErrorKind::LinkLeadsOutside`] if it is a file that [is outside](Self::is_outside).
    pub fn ensure_inside(&self) -> Result<()> {
        let Some(file) = self.own_host_file().filter(|_| self.is_outside()) else { return Ok(()) };
        let target = std::fs::canonicalize(&file.path).map_err(|error| self.blame(error))?;
        Err(self.blame(ErrorKind::LinkLeadsOutside(target)))
    }

    #[inline]
    pub(crate) fn record(&self) -> &'a Item {
        &self.tree.nodes[self.id]
    }

    pub(crate) fn details(&self) -> Option<&'a v2::FileRecord> {
        match (&self.tree.backing, self.record()) {
            (Backing::Archive { details, .. }, record) if record.layout == Layout::Detailed => {
                details.get(record.location as usize)
            }
            _ => None,
        }
    }

    /// Where the data starts in its host file.
    pub(crate) fn offset(&self) -> u64 {
        match self.record().layout {
            Layout::Stored | Layout::Chunked => self.record().location.into(),
            _ => self.details().map_or(0, |details| details.offset.into()),
        }
    }

    /// The version of the archive that stores it, if one does.
    #[cfg(feature = "write")]
    pub(crate) fn version(&self) -> Option<crate::Version> {
        match self.record().layout {
            Layout::Stored | Layout::Chunked => Some(crate::Version::V1),
            Layout::Detailed => Some(crate::Version::V2),
            Layout::Folder | Layout::Host | Layout::Memory => None,
        }
    }

    /// What tells it from every other entry of every tree.
    pub(crate) fn identity(&self) -> (TreeId, usize) {
        (self.tree.id, self.index())
    }

    pub(crate) fn host_file(&self) -> Option<&'a HostFile> {
        match &self.tree.backing {
            Backing::Archive { source, .. } => source.host_file(),
            Backing::Folder { .. } => self.own_host_file(),
        }
    }

    /// The host file that this entry is, as opposed to one that it is in.
    #[inline]
    pub(crate) fn own_host_file(&self) -> Option<&'a HostFile> {
        match &self.tree.backing {
            Backing::Folder { files, .. } if self.is_file() => {
                files.get(self.record().location as usize)
            }
            _ => None,
        }
    }

    /// `error`, with this entry named as the file and the member that it concerns.
    #[doc(hidden)]
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        match self.own_host_file() {
            Some(file) => error.into().in_file(Some(&file.path)),
            None => error.into().in_file(self.tree.host_path()).in_member(self.path()),
        }
    }
}

impl PartialEq for Entry<'_> {
    fn eq(&self, other: &Entry<'_>) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Entry<'_> {}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.path()).finish()
    }
}
