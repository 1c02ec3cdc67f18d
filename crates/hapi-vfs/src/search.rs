//! Going through the files of a whole mount.

use hapi_archive::{GamePath, Name, Pattern};

use crate::{File, Source, Vfs};

impl Vfs {
    /// Every file that the game can read, once each, source by source in stored order.
    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.sources().iter().flat_map(|source| self.files_of(source)).filter(File::is_winner)
    }

    /// Every file that one of [`sources`](Self::sources) offers, winning or not, in stored order.
    ///
    /// # Panics
    ///
    /// It may if `source` belongs to another mount.
    pub fn files_of<'a>(&'a self, source: &Source) -> impl Iterator<Item = File<'a>> + use<'a> {
        let source = &self.sources()[source.priority];
        source.tree().files().filter(|entry| source.exposes(*entry)).map(move |entry| File {
            vfs: self,
            source,
            entry,
        })
    }

    /// The files that `pattern` selects, sorted by path.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
    /// let terrains = vfs.find(&"maps/*.tnt".parse()?);
    /// assert!(terrains.iter().any(|file| file.name() == "Twin Shores.tnt"));
    /// # Ok::<(), hapi_vfs::Error>(())
    /// ```
    pub fn find(&self, pattern: &Pattern) -> Vec<File<'_>> {
        let mut found: Vec<_> = self
            .files()
            .map(|file| (file.path(), file))
            .filter(|(path, _)| pattern.matches(path))
            .collect();
        found.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        found.into_iter().map(|(_, file)| file).collect()
    }

    /// The files that have the last name of `path`, in whatever folder, for a user who left the
    /// folder out or got it wrong.
    pub fn namesakes(&self, path: impl AsRef<str>) -> impl Iterator<Item = File<'_>> {
        let path = GamePath::new(path);
        self.files().filter(move |file| Name(file.name()) == Name(path.file_name()))
    }
}
