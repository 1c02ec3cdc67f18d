use hapi_archive::{Error, Foreign, GamePath, Refusal};

/// Why an archive is not mounted. It displays as the detail for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// The file itself is at fault.
    #[error(transparent)]
    Refused(Refusal),
    /// It asks for more than one of this library's limits allows. The game has no such limit, and
    /// may well mount it.
    #[error("{0}; the game may mount it")]
    PastLimit(Refusal),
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
    /// It is an archive with something after its extension, such as `Hover.ufo.txt`.
    #[error("it is an archive, but its name does not end in an archive's extension")]
    Misnamed {
        /// Its name without that ending.
        intended: GamePath,
    },
    /// It is a `.zip`, `.rar` or `.7z` file that was not unpacked.
    #[error("the game does not look inside a {format} file, and this one {}", holds(archives))]
    Packed {
        /// `zip`, `rar` or `7z`.
        format: &'static str,
        /// The file names of the archives inside. It is empty if they cannot be listed.
        archives: Vec<GamePath>,
    },
}

fn holds(archives: &[GamePath]) -> String {
    match archives {
        [] => "may hold archives".into(),
        [only] => format!("holds {only}"),
        [first, second] => format!("holds {first} and {second}"),
        [first, others @ ..] => format!("holds {first} and {} other archives", others.len()),
    }
}

impl SkipReason {
    /// A stable name for the kind of reason, such as `no-trailer`.
    pub fn code(&self) -> &'static str {
        match self {
            SkipReason::Refused(refusal) | SkipReason::PastLimit(refusal) => refusal.code(),
            SkipReason::Revision { .. } => "revision",
            SkipReason::Subdirectory => "subdirectory",
            SkipReason::MountLimit => "mount-limit",
            SkipReason::Extension | SkipReason::Misnamed { .. } => "extension",
            SkipReason::Packed { .. } => "not-an-archive",
        }
    }

    /// Whether the file has no bytes. Mods ship such files on purpose, to switch off an archive of
    /// that name.
    pub fn is_empty_file(&self) -> bool {
        *self == SkipReason::Refused(Refusal::NotAnArchive(Foreign::Empty))
    }
}

impl From<&Error> for SkipReason {
    /// The reason for an archive that could not be opened.
    fn from(error: &Error) -> SkipReason {
        match error.into() {
            refusal @ Refusal::PastLimit { .. } => SkipReason::PastLimit(refusal),
            refusal => SkipReason::Refused(refusal),
        }
    }
}
