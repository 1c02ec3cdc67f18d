//! Whether a game would mount an archive, and what to do if not.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Archive, Error, Game, Refusal, Remedy};

/// Whether a game would mount an archive. It displays as the "would mount" line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) game: Game,
    pub(crate) refusal: Option<Refusal>,
    pub(crate) is_signed: bool,
    pub(crate) file: Option<PathBuf>,
}

impl Archive {
    /// Whether `game` would mount it.
    pub fn verdict(&self, game: Game) -> Verdict {
        Verdict::of(Ok(self), game)
    }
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
        let is_signed = opened.is_ok_and(|archive| archive.header().is_signed());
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
            Some(refusal @ Refusal::PastLimit { .. }) => write!(f, "unknown, {refusal}"),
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
