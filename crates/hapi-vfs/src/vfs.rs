//! A mount, and what it knows of its sources. `access` and `listing` find the files in it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hapi_archive::{Game, GamePath, Limits};

use crate::arrange::Arrangement;
use crate::candidate::Candidate;
use crate::dispute::arrange_kingdoms;
use crate::index::Index;
use crate::inventory::Inventory;
use crate::recipe::Recipe;
use crate::{Dispute, OrderInForce, Result, Rules, SkipReason, Skipped, Source, SourceId, scan};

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
