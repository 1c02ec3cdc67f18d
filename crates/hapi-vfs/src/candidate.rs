//! A file that may be an archive, which is opened at most once.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hapi_archive::{Archive, Error, ErrorKind, GamePath, Limit, OpenOptions, Refusal};

use crate::content::Content;
use crate::package::Zipped;
use crate::plan::{is_map_pack, is_top_level};
use crate::stray::Stray;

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

/// Where a candidate's bytes are.
#[derive(Debug)]
pub(crate) enum Storage {
    Host,
    /// A host file whose name is not an archive's.
    Stray(Stray),
    Zip(Zipped),
    /// An archive in memory or a work folder, which needs no opening.
    Ready(Arc<Content>),
}

/// How the candidates of one snapshot are opened, and how many entries they hold so far.
#[derive(Debug, Default)]
pub(crate) struct Opener {
    pub(crate) options: OpenOptions,
    pub(crate) entries: Mutex<u64>,
}

/// A file that may be an archive, or a work folder that stands for one.
#[derive(Debug)]
pub(crate) struct Candidate {
    pub(crate) id: CandidateId,
    /// From the top of its game folder or disc.
    pub(crate) path: GamePath,
    pub(crate) host_path: PathBuf,
    pub(crate) place: Place,
    pub(crate) storage: Storage,
    pub(crate) opener: Arc<Opener>,
    pub(crate) opened: OnceLock<Result<Arc<Content>, Error>>,
}

impl Candidate {
    /// Opens it, the first time.
    pub(crate) fn content(&self) -> Result<&Arc<Content>, &Error> {
        let open = || match self.is_in_reach() {
            true => self.open(self.opener.options),
            false => self.open_within_what_is_left(),
        };
        self.opened.get_or_init(open).as_ref()
    }

    fn open(&self, options: OpenOptions) -> Result<Arc<Content>, Error> {
        let archive = match &self.storage {
            Storage::Ready(content) => return Ok(Arc::clone(content)),
            Storage::Zip(member) => member.open(options)?,
            Storage::Host | Storage::Stray(_) => options.open(&self.host_path)?,
        };
        Ok(Arc::new(Content::Archive(Arc::new(archive))))
    }

    /// An archive that no game mounts gets only the entries that the others have left over. Such
    /// archives are opened one at a time, so that memory stays bounded however many there are.
    fn open_within_what_is_left(&self) -> Result<Arc<Content>, Error> {
        let OpenOptions { access, limits } = self.opener.options;
        let mut used = self.opener.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let left = limits.get(Limit::Entries).saturating_sub(*used);
        let opened = self.open(OpenOptions { access, limits: limits.with(Limit::Entries, left) });
        match opened.as_ref().map_err(Error::kind) {
            Ok(content) => *used += content.entries(),
            // The user set the whole limit, so that is the one to name.
            Err(ErrorKind::Limit { limit: Limit::Entries, found, .. }) => {
                limits.check(Limit::Entries, *used + found)?
            }
            Err(_) => {}
        }
        opened
    }

    /// Whether the host refused to open it, and no longer does. Nothing on disk shows that a packer
    /// has let go of its lock.
    pub(crate) fn has_become_readable(&self) -> bool {
        let is_refused = |error: &Error| matches!(error.into(), Refusal::OpenFailed(_));
        matches!(self.storage, Storage::Host)
            && matches!(self.opened.get(), Some(Err(error)) if is_refused(error))
            && !self.open(self.opener.options).is_err_and(|error| is_refused(&error))
    }

    /// Whether some game could mount it where it is. The others need not be opened.
    pub(crate) fn is_in_reach(&self) -> bool {
        self.stray().is_none() && (is_top_level(&self.path) || is_map_pack(&self.path))
    }

    pub(crate) fn is_added(&self) -> bool {
        self.place == Place::Added
    }

    pub(crate) fn disc(&self) -> Option<usize> {
        if let Place::Disc(number) = self.place { Some(number) } else { None }
    }

    pub(crate) fn stray(&self) -> Option<Stray> {
        if let Storage::Stray(stray) = self.storage { Some(stray) } else { None }
    }

    /// Its path, if it is a file of its own on the host.
    pub(crate) fn host_file(&self) -> Option<&Path> {
        matches!(self.storage, Storage::Host | Storage::Stray(_)).then_some(&self.host_path)
    }

    /// The name that it has, or would have, in the game folder, byte for byte.
    pub(crate) fn host_name(&self) -> &OsStr {
        self.host_file().and_then(Path::file_name).unwrap_or(self.path.file_name().as_ref())
    }

    pub(crate) fn archive(&self) -> Option<&Archive> {
        self.content().ok()?.archive()
    }
}

#[cfg(test)]
mod tests {
    use hapi_testkit::TestFolder;

    use super::*;

    #[test]
    fn an_archive_that_could_not_be_opened_is_tried_again() {
        let folder = TestFolder::new();
        let candidate = Candidate {
            id: CandidateId::default(),
            path: "a.ufo".into(),
            host_path: folder.join("a.ufo"),
            place: Place::GameFolder,
            storage: Storage::Host,
            opener: Arc::default(),
            opened: OnceLock::new(),
        };
        assert!(candidate.content().is_err());
        assert!(!candidate.has_become_readable());

        folder.archive("a.ufo", &[("a.txt", "a")]);
        assert!(candidate.has_become_readable());
    }
}
