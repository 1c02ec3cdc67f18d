//! Why an archive is not mounted.

use crate::{Error, ErrorKind, Foreign, Game, Limit, Trailer, Version};

/// Why a game passes over a file, whatever its name and place, or why we cannot tell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is something else.
    #[error("{0}")]
    NotAnArchive(Foreign),
    /// It is version 2, and the game is Total Annihilation.
    #[error("a TA: Kingdoms archive (version 2)")]
    KingdomsArchive,
    /// It is neither version 1 nor 2.
    #[error("unknown archive version {0:#010x}")]
    UnknownVersion(u32),
    /// It is whole but for the trailer.
    #[error("the Cavedog copyright trailer is absent from its end")]
    TrailerAbsent,
    /// The trailer is absent, and so is some of the members' data.
    #[error("the file is cut short: the trailer and some data are absent")]
    CutShort,
    /// This many bytes follow the trailer.
    #[error("the Cavedog copyright trailer is followed by {0} extra byte{s}", s = if *.0 == 1 { "" } else { "s" })]
    BytesAfterTrailer(u64),
    /// The directory is damaged. The game does not check it, and may crash.
    #[error("{0}")]
    BadDirectory(String),
    /// It asks for more than one of our own limits allows. The game may well mount it.
    #[error("kbot did not read it, as {found} is past its {limit} limit of {max}")]
    PastLimit {
        /// Which limit.
        limit: Limit,
        /// Its value.
        max: u64,
        /// The first value seen past it.
        found: u64,
    },
    /// The host refused.
    #[error("cannot be opened: {0}")]
    OpenFailed(String),
}

impl Refusal {
    /// A stable name for the kind of reason.
    pub fn code(&self) -> &'static str {
        match self {
            Refusal::NotAnArchive(_) => "not-an-archive",
            Refusal::KingdomsArchive | Refusal::UnknownVersion(_) => "version",
            Refusal::TrailerAbsent | Refusal::CutShort | Refusal::BytesAfterTrailer(_) => {
                "no-trailer"
            }
            Refusal::BadDirectory(_) => "bad-directory",
            Refusal::PastLimit { .. } => "limit",
            Refusal::OpenFailed(_) => "open-failed",
        }
    }

    /// Why `game` refuses an archive that can be read, if it does.
    pub(crate) fn of_archive(version: Version, trailer: Trailer, game: Game) -> Option<Refusal> {
        match trailer {
            _ if (game, version) == (Game::TotalAnnihilation, Version::V2) => {
                Some(Refusal::KingdomsArchive)
            }
            Trailer::Present => None,
            Trailer::Followed(len) => Some(Refusal::BytesAfterTrailer(len)),
            Trailer::Absent => Some(Refusal::TrailerAbsent),
        }
    }
}

impl From<&Error> for Refusal {
    fn from(error: &Error) -> Refusal {
        match error.kind() {
            ErrorKind::NotAnArchive(foreign) => Refusal::NotAnArchive(*foreign),
            ErrorKind::UnknownVersion(version) => Refusal::UnknownVersion(*version),
            kind @ ErrorKind::BadDirectory(_) => Refusal::BadDirectory(kind.to_string()),
            &ErrorKind::Limit { limit, max, found } => Refusal::PastLimit { limit, max, found },
            kind => Refusal::OpenFailed(kind.to_string()),
        }
    }
}
