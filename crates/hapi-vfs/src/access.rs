//! Finding and reading one file of a mount.

use hapi_archive::{GamePath, Reader};

use crate::{Error, File, FileId, Metadata, Result, Vfs};

impl Vfs {
    /// The bytes of the file at `path`.
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`] or [`Error::IsADirectory`] if there is no such file, and
    /// [`Error::Archive`] if it is damaged, has changed on disk, or is past
    /// [`Limit::MemberSize`](crate::Limit). As in the game, a lower copy never stands in for a
    /// damaged one.
    pub fn read(&self, path: impl AsRef<str>) -> Result<Vec<u8>> {
        self.file(path)?.read()
    }

    /// The file at `path` as Windows-1252, which the game's text files are.
    pub fn read_to_string(&self, path: impl AsRef<str>) -> Result<String> {
        self.file(path)?.read_to_string()
    }

    /// Starts to stream the file at `path`. The reader seeks, and decodes only what is read.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// use std::io::{Read, Seek, SeekFrom};
    ///
    /// let mut terrain = vfs.open("maps/Twin Shores.tnt")?;
    /// let mut width = [0; 4];
    /// terrain.seek(SeekFrom::Start(4))?;
    /// terrain.read_exact(&mut width)?;
    /// assert_eq!(u32::from_le_bytes(width), 64);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn open(&self, path: impl AsRef<str>) -> Result<Reader<'_>> {
        self.file(path)?.open()
    }

    /// The copy of `path` that the game reads, or an error that says why there is none.
    pub fn file(&self, path: impl AsRef<str>) -> Result<File<'_>> {
        let path = path.as_ref();
        self.get(path).ok_or_else(|| {
            if self.is_dir(path) {
                Error::IsADirectory(path.into())
            } else {
                Error::NotFound(path.into())
            }
        })
    }

    /// The copy of `path` that the game reads.
    pub fn get(&self, path: impl AsRef<str>) -> Option<File<'_>> {
        self.index().find(self.sources(), &GamePath::new(path), false).map(|id| self.by_id(id))
    }

    /// Every mounted copy of `path`, the winner first.
    pub fn copies(&self, path: impl AsRef<str>) -> Vec<File<'_>> {
        self.get(path)
            .into_iter()
            .flat_map(|winner| std::iter::once(winner).chain(winner.overridden()))
            .collect()
    }

    /// The kind, size and date of what is at `path`. A path that is a file in one source and a
    /// folder in another counts as the file.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// assert_eq!(vfs.metadata("palettes/palette.pal")?.len(), 1024);
    /// assert!(vfs.metadata("palettes")?.is_dir());
    /// # Ok::<(), hapi_vfs::Error>(())
    /// ```
    pub fn metadata(&self, path: impl AsRef<str>) -> Result<Metadata> {
        match self.file(path) {
            Err(Error::IsADirectory(_)) => Ok(Metadata::FOLDER),
            file => Ok(file?.metadata()),
        }
    }

    /// Whether `path` is a file or a folder.
    pub fn exists(&self, path: impl AsRef<str>) -> bool {
        self.is_file(&path) || self.is_dir(&path)
    }

    /// Whether `path` is a file.
    pub fn is_file(&self, path: impl AsRef<str>) -> bool {
        self.get(path).is_some()
    }

    /// Whether `path` is a folder in any source. It can be a file in another.
    pub fn is_dir(&self, path: impl AsRef<str>) -> bool {
        let path = GamePath::new(path);
        path.as_str().is_empty() || self.index().find(self.sources(), &path, true).is_some()
    }

    /// The copy that has this id.
    ///
    /// # Panics
    ///
    /// It may if `id` comes from another mount.
    pub fn by_id(&self, id: FileId) -> File<'_> {
        let (source, entry) = self.index().resolve(self.sources(), id);
        File { vfs: self, source, entry }
    }
}
