use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hapi_archive::{Game, GamePath, Limits, Reader};

use crate::arrange::Arrangement;
use crate::candidate::Candidate;
use crate::dispute::arrange_kingdoms;
use crate::index::{FileId, Index};
use crate::inventory::Inventory;
use crate::recipe::Recipe;
use crate::{
    Dispute, Error, File, Metadata, OrderInForce, Result, Rules, SkipReason, Skipped, Source,
    SourceId, scan,
};

/// A mounted game folder: its loose files and archives, merged as the game merges them.
///
/// Paths ignore ASCII case and take either separator. Any number of threads can read at once.
///
/// It is a snapshot of the names, and holds no file open. Reading from an archive or a loose file
/// that has changed since fails, and never gives stale bytes; see [`is_stale`](Self::is_stale).
///
/// Clones are cheap, and share the one snapshot.
#[derive(Clone)]
pub struct Vfs {
    mount: Arc<Mount>,
}

struct Mount {
    recipe: Recipe,
    inventory: Inventory,
    rules: Rules,
    arranged: Arrangement,
    disputes: Vec<Dispute>,
}

impl Vfs {
    pub(crate) fn new(recipe: Recipe, inventory: Inventory, mut rules: Rules) -> Result<Vfs> {
        let (arranged, disputes) = match rules.game {
            Game::TotalAnnihilation => (Arrangement::new(&inventory, &rules)?, Vec::new()),
            Game::Kingdoms => arrange_kingdoms(&inventory, &mut rules)?,
        };
        Ok(Vfs { mount: Arc::new(Mount { recipe, inventory, rules, arranged, disputes }) })
    }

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
        self.index()
            .find(&self.mount.arranged.sources, &GamePath::new(path), false)
            .map(|id| self.by_id(id))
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
        path.as_str().is_empty()
            || self.index().find(&self.mount.arranged.sources, &path, true).is_some()
    }

    /// The game folder, as it was given. It is empty for a mount with no disk.
    pub fn root(&self) -> &Path {
        &self.mount.inventory.layers[0].root
    }

    /// The game and profile in force, and why.
    pub fn rules(&self) -> &Rules {
        &self.mount.rules
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        self.inventory().limits()
    }

    /// What is mounted, highest priority first. Each game folder starts with its loose files.
    pub fn sources(&self) -> &[Source] {
        &self.mount.arranged.sources
    }

    /// The archives that are not mounted, in name order.
    pub fn skipped(&self) -> &[Skipped] {
        &self.mount.arranged.skipped
    }

    /// Whether anything, mounted or skipped, is only here as if it were in the game folder.
    pub fn has_additions(&self) -> bool {
        self.inventory().candidates().any(Candidate::is_added)
    }

    /// The names given to [`Builder::without`](crate::Builder::without) that no archive has. There
    /// are none unless the builder [allows](crate::Builder::allow_absent) them.
    pub fn absent(&self) -> &[GamePath] {
        &self.mount.inventory.absent
    }

    /// What the game may read and the mount lacks: loose files and folders that could not be read,
    /// what a work folder cannot pack, and archives that are past a limit.
    pub fn problems(&self) -> impl Iterator<Item = &hapi_archive::Error> {
        let skipped = self.skipped().iter();
        let unread = skipped.filter(|own| matches!(own.reason(), SkipReason::PastLimit { .. }));
        self.sources()
            .iter()
            .flat_map(Source::problems)
            .chain(unread.filter_map(|own| own.open().err()))
    }

    /// For Kingdoms, the order that picks the winners, and why.
    pub fn order(&self) -> Option<OrderInForce> {
        let Rules { game, order, order_basis, .. } = self.rules();
        (*game == Game::Kingdoms).then(|| OrderInForce {
            order: *order,
            basis: order_basis.clone(),
            disputed_paths: self.disputes().len(),
        })
    }

    /// The paths on which Kingdoms' two orders pick different copies, sorted.
    pub fn disputes(&self) -> &[Dispute] {
        &self.mount.disputes
    }

    /// What each of Kingdoms' two orders picks for `path`, if they disagree.
    pub fn dispute(&self, path: &GamePath) -> Option<&Dispute> {
        let disputes = self.disputes();
        disputes.binary_search_by(|dispute| dispute.path.cmp(path)).ok().map(|at| &disputes[at])
    }

    /// Whether any file was added, removed or changed since the mount. This lists the folders
    /// again, and opens only the archives that the host refused to open before.
    /// [`LiveVfs`](crate::LiveVfs) mounts again when it is so.
    pub fn is_stale(&self) -> bool {
        scan::is_stale(self.inventory(), self.recipe())
    }

    /// The mounted source that has this id, or `None` for a skipped archive's.
    pub fn source(&self, id: SourceId) -> Option<&Source> {
        self.mount.arranged.sources.get(id.0)
    }

    /// The skipped archive that has this id, or `None` for a mounted source's.
    pub fn skipped_archive(&self, id: SourceId) -> Option<&Skipped> {
        self.mount.arranged.skipped.get(id.0.checked_sub(self.mount.arranged.sources.len())?)
    }

    /// The file behind an archive's id, mounted or not.
    pub(crate) fn candidate(&self, id: SourceId) -> Option<&Candidate> {
        match self.source(id) {
            Some(source) => source.candidate.as_deref(),
            None => Some(&self.skipped_archive(id)?.candidate),
        }
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.mount.recipe
    }

    pub(crate) fn inventory(&self) -> &Inventory {
        &self.mount.inventory
    }

    #[inline]
    pub(crate) fn index(&self) -> &Index {
        &self.mount.arranged.index
    }

    /// The copy that has this id.
    ///
    /// # Panics
    ///
    /// It may if `id` comes from another mount.
    pub fn by_id(&self, id: FileId) -> File<'_> {
        let (source, entry) = self.index().resolve(&self.mount.arranged.sources, id);
        File { vfs: self, source, entry }
    }

    pub(crate) fn is_same_mount(&self, other: &Vfs) -> bool {
        Arc::ptr_eq(&self.mount, &other.mount)
    }
}

impl fmt::Debug for Vfs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vfs")
            .field("root", &self.root())
            .field("rules", &self.mount.rules)
            .finish_non_exhaustive()
    }
}
