use std::fmt;
use std::hash::{Hash, Hasher};

use hapi_archive::{Entry, Game, GamePath, Reader, decode_text};

use crate::index::FileId;
use crate::{Date, Dispute, Metadata, Result, Source, Vfs};

/// One source's copy of a file.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
/// let commander = vfs.file("units/armcom.fbi")?;
/// assert_eq!(commander.source().name(), "rev31.gp3");
/// for loser in commander.overridden() {
///     println!("{} loses: {}", loser.source().name(), commander.why_it_beats(&loser));
/// }
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub(crate) vfs: &'a Vfs,
    pub(crate) source: &'a Source,
    pub(crate) entry: Entry<'a>,
}

impl<'a> File<'a> {
    /// Its path, spelled as its source spells it.
    pub fn path(&self) -> GamePath {
        self.entry.path()
    }

    /// The last name of its path.
    pub fn name(&self) -> &'a str {
        self.entry.name()
    }

    /// Its decoded size in bytes.
    pub fn size(&self) -> u64 {
        self.entry.size()
    }

    /// Its size and date.
    pub fn metadata(&self) -> Metadata {
        Metadata::of(self.entry)
    }

    /// The archive or folder that it comes from.
    pub fn source(&self) -> &'a Source {
        self.source
    }

    /// The same file as [`hapi_archive`] sees it.
    pub fn entry(&self) -> Entry<'a> {
        self.entry
    }

    /// Starts to stream its bytes.
    pub fn open(&self) -> Result<Reader<'a>> {
        Ok(self.entry.open()?)
    }

    /// Its bytes.
    pub fn read(&self) -> Result<Vec<u8>> {
        Ok(self.entry.read()?)
    }

    /// Its bytes as Windows-1252, which the game's text files are.
    pub fn read_to_string(&self) -> Result<String> {
        Ok(decode_text(&self.read()?).into_owned())
    }

    /// Whether this is the copy that the game reads.
    #[inline]
    pub fn is_winner(&self) -> bool {
        self.vfs.index().is_winner(self.id())
    }

    /// The copies of the same path that rank below this one, best first.
    pub fn overridden(&self) -> impl Iterator<Item = File<'a>> + use<'a> {
        let vfs = self.vfs;
        vfs.index().ranking(self.id()).skip(1).map(|id| vfs.by_id(id))
    }

    /// Its date, in a Kingdoms folder, where dates can decide which copy wins.
    pub fn date(&self) -> Option<Date> {
        Date::of(self.entry).filter(|_| self.vfs.rules().game == Game::Kingdoms)
    }

    /// What each of Kingdoms' two orders picks for its path, if they disagree.
    pub fn dispute(&self) -> Option<&'a Dispute> {
        let is_any_disputed = !self.vfs.disputes().is_empty();
        is_any_disputed.then(|| self.vfs.dispute(&self.path()))?
    }

    /// What tells it from every other copy of every file in the mount.
    #[inline]
    pub fn id(&self) -> FileId {
        self.vfs.index().id(self.source, self.entry)
    }
}

impl PartialEq for File<'_> {
    /// Whether both are the same copy in the same mount.
    fn eq(&self, other: &File<'_>) -> bool {
        self.id() == other.id() && self.vfs.is_same_mount(other.vfs)
    }
}

impl Eq for File<'_> {}

impl Hash for File<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File")
            .field("path", &self.path())
            .field("source", &self.source.name)
            .finish()
    }
}
