use std::fmt;

use hapi_archive::{Game, Verdict};

use crate::{Remedy, SkipReason, Skipped, Source, SourceId, Vfs};

/// Whether this game mounts an archive from this folder, going by its name and place as well as its
/// bytes. It displays as one line for a user.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
/// let patch = vfs.file("units/armcom.fbi")?.source().id();
/// let standing = vfs.standing(patch).expect("an archive");
/// assert_eq!(standing.mounts, Some(true));
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Standing {
    /// The answer, or `None` if the archive was past a limit and so was not read.
    pub mounts: Option<bool>,
    /// The answer with its reason.
    pub line: String,
    /// What to do, unless the game mounts it.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub remedy: Option<Remedy>,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line)
    }
}

impl Vfs {
    /// Whether the game mounts the archive that has this id. `None` for loose files.
    pub fn standing(&self, id: SourceId) -> Option<Standing> {
        let game = self.rules().game;
        match self.source(id) {
            Some(source) => (!source.is_loose()).then(|| Standing::of_mounted(source, game)),
            None => Some(Standing::of_skipped(self.skipped_archive(id)?, game)),
        }
    }
}

impl Standing {
    fn of_mounted(source: &Source, game: Game) -> Standing {
        // Kingdoms' archives are read even without the trailer that the game insists on.
        let verdict = source.archive().map(|archive| archive.verdict(game));
        let refusal = verdict.as_ref().and_then(Verdict::refusal);
        let line = match (refusal, &verdict) {
            (Some(refusal), _) => format!("{game} does not mount it: {refusal}"),
            (None, Some(verdict)) if game == Game::Kingdoms => verdict.to_string(),
            (None, _) if source.is_added() => format!("{game} would mount it"),
            (None, _) => format!("{game} mounts it"),
        };
        let remedy = verdict.as_ref().and_then(Verdict::remedy).map(|remedy| remedy.widen());
        Standing { mounts: Some(refusal.is_none()), line, remedy }
    }

    fn of_skipped(skipped: &Skipped, game: Game) -> Standing {
        let (mounts, line) = match skipped.reason() {
            SkipReason::PastLimit(refusal) => (None, format!("{game} may mount it, but {refusal}")),
            reason => (Some(false), format!("{game} does not mount it: {reason}")),
        };
        Standing { mounts, line, remedy: Some(skipped.remedy()) }
    }
}
