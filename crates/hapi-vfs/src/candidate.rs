//! A file that may be an archive, which is opened at most once.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use hapi_archive::{Archive, Game, GamePath, OpenOptions, Refusal, Verdict};

use crate::content::Content;
use crate::plan::{Facts, is_map_pack, is_top_level};

/// Tells one candidate from the others, in a snapshot and in every variation of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CandidateId(usize);

impl CandidateId {
    /// Hands out this id, and moves on to the next.
    pub(crate) fn take(&mut self) -> CandidateId {
        std::mem::replace(self, CandidateId(self.0 + 1))
    }
}

/// Where a candidate was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    GameFolder,
    /// On the disc of this number.
    Disc(usize),
    /// Elsewhere, to be mounted as if it were in the game folder.
    Added,
}

/// A file that may be an archive, or a work folder that stands for one.
#[derive(Debug)]
pub(crate) struct Candidate {
    pub(crate) id: CandidateId,
    /// From the top of its game folder or disc.
    pub(crate) path: GamePath,
    pub(crate) host_path: PathBuf,
    pub(crate) place: Place,
    options: OpenOptions,
    content: OnceLock<Result<Arc<Content>, Refusal>>,
}

impl Candidate {
    pub(crate) fn new(
        id: CandidateId,
        path: GamePath,
        host_path: &Path,
        place: Place,
        options: OpenOptions,
    ) -> Candidate {
        let host_path = host_path.to_owned();
        Candidate { id, path, host_path, place, options, content: OnceLock::new() }
    }

    /// The same candidate, with content that needs no opening.
    pub(crate) fn holding(self, content: Content) -> Candidate {
        Candidate { content: Ok(Arc::new(content)).into(), ..self }
    }

    /// Opens it, the first time.
    pub(crate) fn content(&self) -> Result<&Arc<Content>, &Refusal> {
        let open = || match self.options.open(&self.host_path) {
            Ok(archive) => Ok(Arc::new(Content::Archive(Arc::new(archive)))),
            Err(error) => Err(Refusal::from(&error)),
        };
        self.content.get_or_init(open).as_ref()
    }

    /// Whether the host refused to open it, and no longer does. Nothing on disk shows that a packer
    /// has let go of its lock.
    pub(crate) fn has_become_readable(&self) -> bool {
        let is_refused = |refusal: &Refusal| matches!(refusal, Refusal::OpenFailed(_));
        matches!(self.content.get(), Some(Err(refusal)) if is_refused(refusal))
            && !self.options.open(&self.host_path).is_err_and(|error| is_refused(&(&error).into()))
    }

    /// Whether some game could mount it where it is. The others need not be opened.
    pub(crate) fn is_in_reach(&self) -> bool {
        is_top_level(&self.path) || is_map_pack(&self.path)
    }

    pub(crate) fn is_added(&self) -> bool {
        self.place == Place::Added
    }

    pub(crate) fn disc(&self) -> Option<usize> {
        if let Place::Disc(number) = self.place { Some(number) } else { None }
    }

    /// The name that it has, or would have, in the game folder, byte for byte.
    pub(crate) fn host_name(&self) -> &OsStr {
        let is_own = GamePath::from_file_name(&self.host_path).as_str() == self.path.file_name();
        self.host_path.file_name().filter(|_| is_own).unwrap_or(self.path.file_name().as_ref())
    }

    pub(crate) fn archive(&self) -> Option<&Archive> {
        self.content().ok()?.archive()
    }

    pub(crate) fn facts(&self, game: Game) -> Facts<'_> {
        let refusal = self.is_in_reach().then(|| match (self.content(), game) {
            (Err(refusal), _) => Some(refusal.clone()),
            (Ok(_), Game::Kingdoms) => None,
            (Ok(content), _) => Verdict::of(Ok(content.archive()?), game).refusal().cloned(),
        });
        Facts { path: &self.path, disc: self.disc(), refusal: refusal.flatten() }
    }
}

#[cfg(test)]
mod tests {
    use hapi_testkit::TestFolder;

    use super::*;

    #[test]
    fn an_archive_that_could_not_be_opened_is_tried_again() {
        let folder = TestFolder::new();
        let (id, options, path) = (Default::default(), Default::default(), folder.join("a.ufo"));
        let candidate = Candidate::new(id, "a.ufo".into(), &path, Place::GameFolder, options);
        assert!(matches!(candidate.content(), Err(Refusal::OpenFailed(_))));
        assert!(!candidate.has_become_readable());

        folder.archive("a.ufo", &[("a.txt", "a")]);
        assert!(candidate.has_become_readable());
    }
}
