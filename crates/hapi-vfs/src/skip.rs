use std::path::Path;
use std::sync::Arc;

use hapi_archive::{Archive, GamePath, Refusal, Tree};

use crate::candidate::{Candidate, Place};
use crate::{Action, Origin, Profile, Remedy, SourceId};

/// Why an archive is not mounted. It displays as the detail for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// The file itself is at fault.
    #[error(transparent)]
    Refused(Refusal),
    /// It is a `.gp3` other than the profile's.
    #[error("the game mounts {expected} and no other .gp3")]
    Revision {
        /// The profile's first archive.
        expected: String,
    },
    /// It is below the top level.
    #[error("it is in a subfolder, and the game looks only at the top level")]
    Subdirectory,
    /// It is past the tenth `.hpi`, and only the first scan counts.
    #[error("ten .hpi files come before it, and the first scan mounts no more")]
    MountLimit,
    /// This game does not look for its extension, or not in that place.
    #[error("the game does not look for archives with this extension here")]
    Extension,
}

impl SkipReason {
    /// A stable name for the kind of reason, such as `no-trailer`.
    pub fn code(&self) -> &'static str {
        match self {
            SkipReason::Refused(refusal) => refusal.code(),
            SkipReason::Revision { .. } => "revision",
            SkipReason::Subdirectory => "subdirectory",
            SkipReason::MountLimit => "mount-limit",
            SkipReason::Extension => "extension",
        }
    }
}

/// A file with an archive's extension that is not mounted.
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

    /// What to do about it.
    pub fn remedy(&self) -> Remedy {
        let owner = || {
            Profile::built_in()
                .find(|profile| profile.first_archive.eq_ignore_ascii_case(self.name()))
        };
        match &self.reason {
            SkipReason::Refused(refusal) => refusal.remedy(Some(self.path())).widen(),
            SkipReason::Revision { .. } => match owner() {
                Some(Profile { name, .. }) => Remedy::by(
                    format!(
                        "It belongs to the {name} executable. To see what that loads, use its profile."
                    ),
                    Action::UseProfile { profile: name },
                ),
                None => Remedy::new(
                    "Remove it if it is an old patch. To have it mounted, rename it to .ccx.",
                ),
            },
            SkipReason::Subdirectory => {
                Remedy::new("To have it mounted, move it to the game folder itself.")
            }
            SkipReason::MountLimit => {
                Remedy::new("If it is a mod, rename it to .ufo, which has no limit.")
            }
            SkipReason::Extension => Remedy::new(
                "Rename it to .ufo or, if it is a Kingdoms map pack, put it in that game's Maps folder.",
            ),
        }
    }

    /// What it holds, if it can be read. One in a subfolder is opened at the first call.
    pub fn tree(&self) -> Option<&Tree> {
        Some(self.candidate.content().ok()?.tree())
    }

    /// The archive, if it can be read.
    pub fn archive(&self) -> Option<&Archive> {
        self.candidate.content().ok()?.archive()
    }
}
