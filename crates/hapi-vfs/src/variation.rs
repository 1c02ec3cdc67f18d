//! Other games made from one snapshot, without reading the disk again.

use std::sync::Arc;

use hapi_archive::{Archive, GamePath};

use crate::candidate::CandidateId;
use crate::inventory::Inventory;
use crate::{Result, SourceId, Vfs};

/// A [`Vfs`] with some sources left out or some archives put in, from [`Vfs::vary`].
///
/// The result follows the same [`Rules`](crate::Rules) and shares the opened archives. It is a mount
/// of its own, so the ids of one mean nothing in the other.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
/// let patch = vfs.file("units/armcom.fbi")?.source().id();
/// let unpatched = vfs.vary().without(patch).mount()?;
/// assert_ne!(unpatched.file("units/armcom.fbi")?.source().name(), "rev31.gp3");
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Variation<'a> {
    vfs: &'a Vfs,
    inventory: Inventory,
}

impl Vfs {
    /// Starts a variation of this snapshot.
    pub fn vary(&self) -> Variation<'_> {
        Variation { vfs: self, inventory: self.inventory().clone() }
    }
}

impl Variation<'_> {
    /// Leaves out an archive, mounted or skipped, or the loose files of a game folder.
    pub fn without(mut self, id: SourceId) -> Self {
        match (self.vfs.candidate(id), self.vfs.source(id)) {
            (Some(gone), _) => return self.without_candidates(&[gone.id]),
            (None, Some(loose)) => self.inventory.layers[loose.layer()].loose = None,
            (None, None) => {}
        }
        self
    }

    /// Adds an archive to the game folder, in place of any whose name is the same in any case.
    pub fn with_archive(mut self, file_name: &str, archive: impl Into<Arc<Archive>>) -> Self {
        let added = self.inventory.held(&GamePath::new(file_name), archive.into());
        self.inventory.add(added, |_| true);
        self
    }

    pub(crate) fn without_candidates(mut self, gone: &[CandidateId]) -> Self {
        self.inventory.retain(|candidate| !gone.contains(&candidate.id));
        self
    }

    /// Works out the mount order and the index anew.
    ///
    /// # Errors
    ///
    /// It fails if the result is past [`Limit::Entries`](crate::Limit).
    pub fn mount(self) -> Result<Vfs> {
        Vfs::new(self.vfs.recipe().clone(), self.inventory, self.vfs.rules().clone())
    }
}
