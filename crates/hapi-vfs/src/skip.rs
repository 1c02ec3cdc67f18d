use std::path::Path;
use std::sync::Arc;

use hapi_archive::{Archive, Error, GamePath, Tree};

use crate::candidate::{Candidate, Place};
use crate::skip_remedy::Advice;
use crate::source::SourceKey;
use crate::{Origin, Remedy, SkipReason, SourceId};

/// An archive that is not mounted, or a file that is named or packed as if it were one.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
/// for archive in vfs.skipped() {
///     println!("{}: {}. {}", archive.name(), archive.reason(), archive.remedy());
/// }
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Debug)]
pub struct Skipped {
    pub(crate) id: SourceId,
    pub(crate) candidate: Arc<Candidate>,
    pub(crate) reason: SkipReason,
    pub(crate) advice: Advice,
    pub(crate) layer: usize,
}

impl Skipped {
    /// What tells it from every other archive of the mount, mounted or not.
    pub fn id(&self) -> SourceId {
        self.id
    }

    /// Its file name.
    pub fn name(&self) -> &str {
        self.candidate.path.file_name()
    }

    /// Its path from the top of its game folder.
    pub fn relative_path(&self) -> &GamePath {
        &self.candidate.path
    }

    /// Its path on the host.
    pub fn path(&self) -> &Path {
        &self.candidate.host_path
    }

    /// Its name and path, for a report.
    pub fn origin(&self) -> Origin {
        Origin::new(self.id, self.name(), self.path())
    }

    /// Whether it came from [`Builder::with`](crate::Builder::with) or a sibling.
    pub fn is_added(&self) -> bool {
        self.candidate.is_added()
    }

    /// Whether it is in the game folder itself: not added, not on a disc, and not in a parent.
    pub fn is_in_game_folder(&self) -> bool {
        self.layer == 0 && self.candidate.place == Place::GameFolder
    }

    /// Why it is not mounted.
    pub fn reason(&self) -> &SkipReason {
        &self.reason
    }

    /// What to do about it. To learn whether a repair would work, the first call may decode it.
    pub fn remedy(&self) -> Remedy {
        self.advice.remedy(&self.candidate).clone()
    }

    /// What it holds, if it can be read. One in a subfolder is opened at the first call, and counts
    /// against what the mount has left of [`Limit::Entries`](crate::Limit).
    pub fn tree(&self) -> Option<&Tree> {
        self.open().ok()
    }

    /// Like [`tree`](Self::tree), with the reason why it cannot be read.
    pub fn open(&self) -> Result<&Tree, &Error> {
        Ok(self.candidate.content()?.tree())
    }

    /// Whether it is one of the game's loose files as well, since its name is not an archive's.
    pub fn is_loose_file(&self) -> bool {
        self.candidate.stray().is_some()
    }

    pub(crate) fn key(&self) -> SourceKey {
        SourceKey::Archive(self.candidate.id)
    }

    /// The archive, if it can be read.
    pub fn archive(&self) -> Option<&Archive> {
        self.candidate.archive()
    }
}
