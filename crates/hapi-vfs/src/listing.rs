//! The contents of a folder: sorted for people, or in the order that the game's loaders meet them.

use foldhash::HashSet;
use hapi_archive::{Entry, GamePath, Name};

use crate::{Error, File, Metadata, Result, Source, Vfs};

/// How far a [`Vfs::listing`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depth {
    /// The folder's own files, as for `units` and `weapons`.
    TopLevel,
    /// Its subfolders too, each where it stands, as for `features`.
    Recursive,
}

/// A file or subfolder from [`Vfs::read_dir`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DirEntry<'a> {
    /// The winning file, or the first source's folder.
    copy: File<'a>,
}

impl<'a> DirEntry<'a> {
    /// Its name.
    pub fn name(&self) -> &'a str {
        self.copy.name()
    }

    /// Its whole path.
    pub fn path(&self) -> GamePath {
        self.copy.path()
    }

    /// Whether it is a folder.
    pub fn is_dir(&self) -> bool {
        self.copy.entry.is_dir()
    }

    /// Its kind, size and date.
    pub fn metadata(&self) -> Metadata {
        self.copy.metadata()
    }

    /// The copy that the game reads, unless it is a folder.
    pub fn file(&self) -> Option<File<'a>> {
        (!self.is_dir()).then_some(self.copy)
    }
}

impl<'a> From<File<'a>> for DirEntry<'a> {
    fn from(copy: File<'a>) -> DirEntry<'a> {
        DirEntry { copy }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for DirEntry<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut entry = serializer.serialize_map(None)?;
        entry.serialize_entry("name", self.name())?;
        entry.serialize_entry("is_dir", &self.is_dir())?;
        if let Some(file) = self.file() {
            entry.serialize_entry("size", &file.size())?;
            entry.serialize_entry("source", file.source().name())?;
            entry.serialize_entry("source_path", &file.source().path().to_string_lossy())?;
            file.date().iter().try_for_each(|date| entry.serialize_entry("date", date))?;
            file.dispute().iter().try_for_each(|it| entry.serialize_entry("dispute", it))?;
        }
        entry.end()
    }
}

impl Vfs {
    /// What the merged folder at `path` holds: subfolders, then files, each sorted by name.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// for entry in vfs.read_dir("maps")? {
    ///     println!("{:>9}  {}", entry.metadata().len(), entry.name());
    /// }
    /// # Ok::<(), hapi_vfs::Error>(())
    /// ```
    pub fn read_dir(&self, path: impl AsRef<str>) -> Result<Vec<DirEntry<'_>>> {
        let path = GamePath::new(path);
        let folders = self.folders(&path);
        if folders.is_empty() {
            return Err(Error::FolderNotFound(path));
        }
        let copies = folders.into_iter().flat_map(|(source, folder)| {
            folder.children().map(move |entry| File { vfs: self, source, entry })
        });
        let mut entries: Vec<DirEntry<'_>> =
            copies.filter(File::is_winner).map(DirEntry::from).collect();
        entries.sort_by_cached_key(|entry| (!entry.is_dir(), Name(entry.name())));
        Ok(entries)
    }

    /// The files of the folder at `path` in the game's listing order, which decides between
    /// definitions. A folder that does not exist is empty.
    ///
    /// Loose files come in name order, then each archive's in stored order. An override takes the
    /// overriding source's place. A name stored twice in one folder comes twice, as its last copy.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// use hapi_vfs::Depth;
    ///
    /// let units = vfs.listing("units", Depth::TopLevel);
    /// assert_eq!(units[0].source().name(), "rev31.gp3");
    /// # Ok::<(), hapi_vfs::Error>(())
    /// ```
    pub fn listing(&self, path: impl AsRef<str>, depth: Depth) -> Vec<File<'_>> {
        let mut files = Vec::new();
        for (source, folder) in self.folders(&GamePath::new(path)) {
            self.list(source, folder, depth, &mut files);
        }
        files
    }

    fn list<'a>(
        &'a self,
        source: &'a Source,
        folder: Entry<'a>,
        depth: Depth,
        files: &mut Vec<File<'a>>,
    ) {
        let mut entered = HashSet::default();
        for listed in folder.children() {
            let opened =
                if listed.is_visible() { Some(listed) } else { folder.child(listed.name()) };
            let Some(entry) = opened.filter(|opened| opened.is_dir() == listed.is_dir()) else {
                continue;
            };
            if entry.is_file() {
                files.extend(Some(File { vfs: self, source, entry }).filter(File::is_winner));
            } else if depth == Depth::Recursive && entered.insert(entry.index()) {
                self.list(source, entry, depth, files);
            }
        }
    }

    /// Each source's folder at `path`, in mount order.
    fn folders(&self, path: &GamePath) -> Vec<(&Source, Entry<'_>)> {
        if path.as_str().is_empty() {
            return self.sources().iter().map(|source| (source, source.tree().root())).collect();
        }
        let ids = self
            .index()
            .find(self.sources(), path, true)
            .into_iter()
            .flat_map(|first| self.index().ranking(first));
        ids.map(|id| self.index().resolve(self.sources(), id)).collect()
    }
}
