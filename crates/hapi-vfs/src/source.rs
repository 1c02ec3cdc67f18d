use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapi_archive::{Archive, Entry, Folder, Name, Tree};

use crate::Group;
use crate::candidate::{Candidate, CandidateId};
use crate::content::Content;

/// The name of the source that loose files come from.
pub(crate) const LOOSE_NAME: &str = "disk";
/// The only folder that a Kingdoms map pack answers for.
const MAP_PACK_FOLDER: &str = "kmap";

/// A [`Source`] or a [`Skipped`](crate::Skipped) archive of one mount. Names and paths can repeat,
/// and this cannot. Mounted sources sort in mount order, ahead of the skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(pub(crate) usize);

/// What stays the same about a source when its snapshot is arranged in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SourceKey {
    Loose { layer: usize },
    Archive(CandidateId),
}

/// A mounted archive, or the loose files of a game folder.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) content: Arc<Content>,
    pub(crate) group: Group,
    pub(crate) priority: usize,
    pub(crate) layer: usize,
    /// `None` for loose files.
    pub(crate) candidate: Option<Arc<Candidate>>,
}

impl Source {
    /// What tells it from every other source of the mount.
    pub fn id(&self) -> SourceId {
        SourceId(self.priority)
    }

    /// The archive's file name, or `disk` for loose files. Discs and parents can repeat a name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The host path of the archive or folder. For an archive in memory, its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its name and path, for a report.
    pub fn origin(&self) -> Origin {
        Origin::new(self.id(), &self.name, &self.path)
    }

    /// Its step of the mount order.
    pub fn group(&self) -> Group {
        self.group
    }

    /// Whether these are loose files.
    pub fn is_loose(&self) -> bool {
        self.group == Group::Loose
    }

    /// Its index in [`Vfs::sources`](crate::Vfs::sources). The lower comes first.
    pub fn priority(&self) -> usize {
        self.priority
    }

    /// 0 for the game folder, 1 for its parent, and so on.
    pub fn layer(&self) -> usize {
        self.layer
    }

    /// Whether it came from [`Builder::with`](crate::Builder::with) or a sibling.
    pub fn is_added(&self) -> bool {
        self.candidate.as_deref().is_some_and(Candidate::is_added)
    }

    /// All that it holds, winning or not.
    #[inline]
    pub fn tree(&self) -> &Tree {
        self.content.tree()
    }

    /// The archive, unless this is loose files or a work folder.
    pub fn archive(&self) -> Option<&Archive> {
        self.content.archive()
    }

    /// For loose files, what could not be read. For a work folder, every reason why packing would
    /// refuse it. An archive has none.
    pub fn problems(&self) -> &[hapi_archive::Error] {
        self.content.folder().map_or(&[], Folder::problems)
    }

    pub(crate) fn key(&self) -> SourceKey {
        let loose = SourceKey::Loose { layer: self.layer };
        self.candidate.as_ref().map_or(loose, |own| SourceKey::Archive(own.id))
    }

    pub(crate) fn disc(&self) -> Option<usize> {
        self.candidate.as_ref()?.disc()
    }

    /// Whether a path of the game can lead to `entry`.
    #[inline]
    pub(crate) fn exposes(&self, entry: Entry<'_>) -> bool {
        entry.is_visible() && (self.group != Group::MapPack || is_map(entry))
    }
}

#[inline(never)]
fn is_map(entry: Entry<'_>) -> bool {
    entry.names_upward().last().is_some_and(|top| Name(top) == Name(MAP_PACK_FOLDER))
}

/// How reports name a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Origin {
    /// Which source of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: SourceId,
    /// An archive's file name, or `disk`.
    pub source: String,
    /// Its host path, with any bytes that are not Unicode replaced.
    pub source_path: String,
}

impl Origin {
    pub(crate) fn new(id: SourceId, name: &str, path: &Path) -> Origin {
        Origin { id, source: name.to_owned(), source_path: path.to_string_lossy().into_owned() }
    }
}
