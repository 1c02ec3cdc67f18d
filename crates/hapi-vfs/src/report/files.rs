//! The files that a glob selects, and those of one folder.

use hapi_archive::{GamePath, Pattern};

use crate::{Date, DirEntry, Dispute, File, FileId, OrderInForce, Origin, Result, Vfs};

/// The files that a pattern selects.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Found {
    /// How many there are.
    pub total: usize,
    /// Sorted by path.
    pub hits: Vec<Hit>,
    /// For Kingdoms, the order that picks the winners.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub order: Option<OrderInForce>,
}

impl Found {
    /// Reports on what [`Vfs::find`] gives.
    pub fn new(vfs: &Vfs, pattern: &Pattern) -> Found {
        let hits: Vec<Hit> = vfs.find(pattern).into_iter().map(Hit::from).collect();
        Found { total: hits.len(), hits, order: vfs.order() }
    }
}

/// What one folder of the game holds.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Listing<'a> {
    /// The folder.
    pub path: GamePath,
    /// How many entries it has.
    pub count: usize,
    /// Subfolders, then files, each sorted by name.
    pub entries: Vec<DirEntry<'a>>,
    /// For Kingdoms, the order that picks the winners.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub order: Option<OrderInForce>,
}

impl<'a> Listing<'a> {
    /// Lists the folder at `path`. A file's path gives that file alone.
    pub fn new(vfs: &'a Vfs, path: impl AsRef<str>) -> Result<Listing<'a>> {
        let path = GamePath::new(path);
        let file = |error| vfs.get(&path).map(|file| vec![file.into()]).ok_or(error);
        let entries = vfs.read_dir(&path).or_else(file)?;
        Ok(Listing { path, count: entries.len(), entries, order: vfs.order() })
    }
}

/// One result of [`Vfs::find`](crate::Vfs::find).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hit {
    /// The file's path.
    pub virtual_path: GamePath,
    /// Where it comes from.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Its size.
    pub size: u64,
    /// Its date, in a Kingdoms folder.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub date: Option<Date>,
    /// What each of Kingdoms' two orders picks, if they disagree.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub dispute: Option<Dispute>,
    /// Which copy of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub file: FileId,
}

impl From<File<'_>> for Hit {
    fn from(file: File<'_>) -> Hit {
        Hit {
            virtual_path: file.path(),
            origin: file.source().origin(),
            size: file.size(),
            date: file.date(),
            dispute: file.dispute().cloned(),
            file: file.id(),
        }
    }
}
