use std::fmt;
use std::hash::{Hash, Hasher};

use hapi_archive::{Entry, Game, GamePath, Reader, decode_text};

use crate::index::{FileId, tier};
use crate::{Group, Metadata, Result, Source, Vfs};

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

    /// The rule by which this copy ranks above `loser`, as a phrase for a user.
    pub fn why_it_beats(&self, loser: &File<'_>) -> String {
        let (ours, theirs, rules) = (self.source, loser.source, self.vfs.rules());
        match (ours.group, theirs.group) {
            _ if ours.layer != theirs.layer => "a game folder comes before its parent".into(),
            (Group::Loose, _) => "loose files come before every archive".into(),
            _ if rules.goes_by_date() && tier(ours) == tier(theirs) => {
                let is_tie = self.entry.modified() == loser.entry.modified();
                if is_tie {
                    "their dates are equal, and the earlier archive wins a tie"
                } else {
                    "the newest date wins"
                }
                .into()
            }
            (Group::Patch, _) if rules.game == Game::TotalAnnihilation => {
                format!("{} comes before every other archive", ours.name)
            }
            (Group::Hpi, Group::Disc | Group::LateHpi) if rules.game == Game::TotalAnnihilation => {
                format!("the first ten .hpi come before any {}", theirs.group)
            }
            (ours, theirs) if ours != theirs => format!("every {ours} comes before any {theirs}"),
            (Group::Disc, _) if ours.path.parent() != theirs.path.parent() => {
                "its disc comes first".into()
            }
            (group, _) if rules.game == Game::Kingdoms => {
                format!("among {group} files, the last name in the alphabet wins")
            }
            (_, _) => format!("{} comes before {} in name order", ours.name, theirs.name),
        }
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
        std::ptr::eq(self.source, other.source) && self.entry.index() == other.entry.index()
    }
}

impl Eq for File<'_> {}

impl Hash for File<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.source.priority, self.entry.index()).hash(state);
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
