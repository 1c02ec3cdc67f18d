//! Whether a game would mount an archive, and what to do if not.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Action, Archive, Error, ErrorKind, Foreign, Remedy, Trailer, Version};

/// A game that reads HAPI archives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Game {
    /// Total Annihilation 3.1c.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "totala"))]
    TotalAnnihilation,
    /// Total Annihilation: Kingdoms.
    #[cfg_attr(feature = "serde", serde(rename = "takingdoms"))]
    Kingdoms,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Game::TotalAnnihilation => "Total Annihilation",
            Game::Kingdoms => "TA: Kingdoms",
        })
    }
}

/// Why a game passes over a file, whatever its name and place.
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
    /// The directory is damaged or past a limit. The game does not check it, and may crash.
    #[error("{0}")]
    BadDirectory(String),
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
            Refusal::OpenFailed(_) => "open-failed",
        }
    }

    /// What to do about it. There is an action only if the archive is a `file` on the host.
    pub fn remedy(&self, file: Option<&Path>) -> Remedy {
        let archive = file.map(Path::to_owned);
        let (advice, action) = match self {
            Refusal::NotAnArchive(Foreign::Packed(_)) => {
                ("Unpack it, and put the archives it holds in the game folder.", None)
            }
            Refusal::NotAnArchive(Foreign::SavedGame) => {
                ("Give it back its .sav name, in the savegame folder.", None)
            }
            Refusal::NotAnArchive(_) | Refusal::UnknownVersion(_) | Refusal::CutShort => {
                ("Download or copy it again.", None)
            }
            // As a .hpi, it could push one of the game's own past the tenth slot.
            Refusal::KingdomsArchive => (
                "Move it to Kingdoms or, if it is meant for TA, convert it.",
                archive.map(|archive| Action::Convert {
                    target: archive.with_extension("ufo"),
                    archive,
                }),
            ),
            Refusal::TrailerAbsent | Refusal::BytesAfterTrailer(_) => {
                ("Repair it.", archive.map(|archive| Action::Repair { archive }))
            }
            Refusal::BadDirectory(_) => {
                ("Remove it, since the game may crash on it, and download it again.", None)
            }
            Refusal::OpenFailed(_) => (
                "Check that it is a file you may read, and that no other program has locked it.",
                None,
            ),
        };
        Remedy { advice: advice.into(), action }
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
            kind @ (ErrorKind::BadDirectory(_) | ErrorKind::Limit { .. }) => {
                Refusal::BadDirectory(kind.to_string())
            }
            kind => Refusal::OpenFailed(kind.to_string()),
        }
    }
}

/// Whether a game would mount an archive. It displays as the "would mount" line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) game: Game,
    pub(crate) refusal: Option<Refusal>,
    pub(crate) is_signed: bool,
    pub(crate) file: Option<PathBuf>,
}

impl Verdict {
    /// The verdict on a file, given what opening it gave.
    pub fn of(opened: Result<&Archive, &Error>, game: Game) -> Verdict {
        let refusal = match opened {
            Err(error) => Some(error.into()),
            Ok(archive) => match Refusal::of_archive(archive.version(), archive.trailer(), game) {
                Some(Refusal::TrailerAbsent) if archive.is_cut_short() => Some(Refusal::CutShort),
                refusal => refusal,
            },
        };
        let header = opened.map(Archive::header);
        let is_signed = matches!(header, Ok(crate::Header::V2 { signature_offset: 1.., .. }));
        let file = opened.map_or_else(Error::file, |archive| archive.tree().host_path());
        let file = file.filter(|_| refusal.is_some()).map(Path::to_owned);
        Verdict { game, refusal, is_signed, file }
    }

    /// Whether the game would mount it.
    pub fn is_mountable(&self) -> bool {
        self.refusal.is_none()
    }

    /// Why not.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    /// The refusal's [remedy](Refusal::remedy) for this file.
    pub fn remedy(&self) -> Option<Remedy> {
        Some(self.refusal()?.remedy(self.file.as_deref()))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.game {
            Game::TotalAnnihilation => "TA 3.1c would mount: ",
            Game::Kingdoms => "TA: Kingdoms would mount: ",
        })?;
        match &self.refusal {
            Some(refusal) => write!(f, "no, {refusal}"),
            None if self.game == Game::Kingdoms && !self.is_signed => f.write_str(
                "yes, if started with -disablecavedogverification (the archive is unsigned)",
            ),
            None => f.write_str("yes"),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut verdict = serializer.serialize_map(None)?;
        verdict.serialize_entry("mountable", &self.is_mountable())?;
        if let Some(refusal) = &self.refusal {
            verdict.serialize_entry("reason", refusal.code())?;
            let Remedy { advice, action } = refusal.remedy(self.file.as_deref());
            verdict.serialize_entry("remedy", &advice)?;
            action.iter().try_for_each(|action| verdict.serialize_entry("action", action))?;
        }
        verdict.serialize_entry("line", &self.to_string())?;
        verdict.end()
    }
}
