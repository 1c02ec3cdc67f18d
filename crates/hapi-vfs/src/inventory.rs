//! What a scan found: each game folder's loose files, and the files that may be archives.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError};

use foldhash::HashMap;
use hapi_archive::{Archive, ErrorKind, Foreign, GamePath, Limit, Limits};
use rayon::prelude::*;

use crate::candidate::{Candidate, CandidateId, Opener, Place, Storage};
use crate::content::Content;
use crate::package::{Zipped, archives_in};
use crate::plan::is_top_level;
use crate::stray::{Stray, intended_name};
use crate::{Result, SkipReason};

/// One game folder, with the discs and additions that belong to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub(crate) root: PathBuf,
    pub(crate) loose: Option<Arc<Content>>,
    pub(crate) candidates: Vec<Arc<Candidate>>,
}

/// The game folder and its parents. Clones share whatever has been opened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory {
    /// The first is the game folder's, which is there even with no disk.
    pub(crate) layers: Vec<Layer>,
    /// The archives of the game folder whose place an addition has taken.
    pub(crate) replaced: Vec<Arc<Candidate>>,
    /// The names to be left out that no archive has.
    pub(crate) absent: Vec<GamePath>,
    /// One for each folder scanned. They differ from a later scan's if anything has changed.
    pub(crate) fingerprints: Vec<u64>,
    /// Why each stray file that proved to be what its name suggests is not mounted.
    pub(crate) strays: HashMap<CandidateId, SkipReason>,
    pub(crate) opener: Arc<Opener>,
    pub(crate) next_id: CandidateId,
}

impl Inventory {
    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.layers.iter().flat_map(|layer| &layer.candidates).map(Arc::as_ref)
    }

    /// The candidates at the top of a game folder or disc that are named as archives.
    pub(crate) fn top_level(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates().filter(|own| own.is_in_reach() && is_top_level(&own.path))
    }

    /// Whether any loose files or top-level archive, mounted or not, have this folder.
    pub(crate) fn has_folder(&self, name: &str) -> bool {
        let loose = self.layers.iter().flat_map(|layer| &layer.loose);
        let mut contents = self.top_level().flat_map(Candidate::content).chain(loose);
        contents.any(|content| content.tree().get(name).is_some_and(|entry| entry.is_dir()))
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.opener.options.limits
    }

    /// A candidate that belongs to no layer yet.
    pub(crate) fn candidate(
        &mut self,
        path: GamePath,
        host_path: &Path,
        place: Place,
        storage: Storage,
    ) -> Candidate {
        let (id, opener, host_path) = (self.next_id.take(), self.opener.clone(), host_path.into());
        Candidate { id, path, host_path, place, storage, opener, opened: OnceLock::new() }
    }

    /// An archive that is already open, as an addition.
    pub(crate) fn held(&mut self, name: &GamePath, archive: Arc<Archive>) -> Candidate {
        let storage = Storage::Ready(Arc::new(Content::Archive(archive)));
        self.candidate(name.clone(), name.as_str().as_ref(), Place::Added, storage)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&Candidate) -> bool) {
        for layer in &mut self.layers {
            layer.candidates.retain(|candidate| keep(candidate));
        }
    }

    /// Leaves out the archives of these names in each game folder and on each disc. Where the game
    /// sees several under one name, one that is spelled exactly so is the one meant.
    pub(crate) fn remove(&mut self, names: &[PathBuf]) {
        let mut gone = Vec::new();
        for name in names {
            let folder = GamePath::new(name.parent().unwrap_or(name).to_string_lossy());
            let path = folder.join(GamePath::from_file_name(name));
            let gone_before = gone.len();
            for layer in &self.layers {
                let namesakes = || layer.candidates.iter().filter(|own| own.path == path);
                let is_exact = |own: &Candidate| Some(own.host_name()) == name.file_name();
                let has_exact = |place| namesakes().any(|own| own.place == place && is_exact(own));
                let meant = namesakes().filter(|own| is_exact(own) || !has_exact(own.place));
                gone.extend(meant.map(|own| own.id));
            }
            if gone.len() == gone_before {
                self.absent.push(path);
            }
        }
        self.retain(|candidate| !gone.contains(&candidate.id));
    }

    /// Puts `added` in the game folder, in place of each namesake that `is_overwritten`.
    pub(crate) fn add(&mut self, added: Candidate, is_overwritten: impl Fn(&Candidate) -> bool) {
        let candidates = &mut self.layers[0].candidates;
        let overwritten = candidates.extract_if(.., |present| {
            present.disc().is_none() && present.path == added.path && is_overwritten(present)
        });
        self.replaced.extend(overwritten.filter(|present| !present.is_added()));
        // Names that the game cannot tell apart stay in the order in which a scan lists them.
        let place = candidates.iter().position(|present| {
            present.path == added.path && present.host_name() > added.host_name()
        });
        candidates.insert(place.unwrap_or(candidates.len()), Arc::new(added));
    }

    pub(crate) fn uninstall_additions(&mut self) {
        self.retain(|candidate| !candidate.is_added());
        self.layers[0].candidates.append(&mut self.replaced);
    }

    /// Opens the candidates that some game could mount, on all cores. It stops once they are past
    /// [`Limit::Entries`] together, since each small archive may take that much memory.
    pub(crate) fn open(&mut self) -> Result<()> {
        let in_reach: Vec<&Candidate> = self.candidates().filter(|own| own.is_in_reach()).collect();
        in_reach.par_iter().with_max_len(1).try_for_each(|candidate| {
            let own = candidate.content().map_or(0, |content| content.entries());
            let mut entries = self.opener.entries.lock().unwrap_or_else(PoisonError::into_inner);
            *entries += own;
            self.limits().check(Limit::Entries, *entries)
        })?;
        let strays: HashMap<_, _> =
            self.candidates().filter_map(|own| Some((own.id, self.examine(own)?))).collect();
        self.retain(|own| own.stray().is_none() || strays.contains_key(&own.id));
        self.strays = strays;
        Ok(())
    }

    /// Why a stray file is not mounted, or `None` if it is an ordinary loose file after all.
    fn examine(&self, candidate: &Candidate) -> Option<SkipReason> {
        let misnamed = || {
            let stem = || GamePath::new(format!("{}.ufo", candidate.path.file_stem()));
            Some(SkipReason::Misnamed {
                intended: intended_name(&candidate.path).unwrap_or_else(stem),
            })
        };
        match (candidate.stray()?, candidate.content().map_err(hapi_archive::Error::kind)) {
            (_, Ok(_) | Err(ErrorKind::Limit { .. })) => misnamed(),
            (_, Err(&ErrorKind::NotAnArchive(Foreign::Packed(format)))) => {
                let inside = (format == "zip").then(|| archives_in(&candidate.host_path).ok());
                let inside = inside.flatten();
                if inside.as_ref().is_some_and(|all| all.iter().all(|one| self.has_unpacked(one))) {
                    return None;
                }
                let names = inside.iter().flatten().map(|archive| archive.path.file_name().into());
                Some(SkipReason::Packed { format, archives: names.collect() })
            }
            (Stray::Misnamed, Err(ErrorKind::BadDirectory(_))) => misnamed(),
            _ => None,
        }
    }

    /// Whether a zip file's archive is installed already, going by its name and size.
    fn has_unpacked(&self, zipped: &Zipped) -> bool {
        let name = GamePath::new(zipped.path.file_name());
        let mut namesakes = self.top_level().filter(|own| own.path == name);
        namesakes.any(|own| own.archive().map_or(0, Archive::file_size) == zipped.size)
    }
}
