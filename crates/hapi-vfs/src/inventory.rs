//! What a scan found: each game folder's loose files, and the files that may be archives.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hapi_archive::{Archive, GamePath, Limit, Limits, OpenOptions};
use rayon::prelude::*;

use crate::Result;
use crate::candidate::{Candidate, CandidateId, Place};
use crate::content::Content;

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
    pub(crate) next_id: CandidateId,
}

impl Inventory {
    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.layers.iter().flat_map(|layer| &layer.candidates).map(Arc::as_ref)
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

    pub(crate) fn add_archive(&mut self, name: GamePath, archive: Arc<Archive>, limits: &Limits) {
        let options = OpenOptions { limits: *limits, ..OpenOptions::default() };
        let host_path = PathBuf::from(name.as_str());
        let added = Candidate::new(self.next_id.take(), name, &host_path, Place::Added, options);
        self.add(added.holding(Content::Archive(archive)), |_| true);
    }

    pub(crate) fn uninstall_additions(&mut self) {
        self.retain(|candidate| !candidate.is_added());
        self.layers[0].candidates.append(&mut self.replaced);
    }

    /// The candidates that some game could mount, opened on all cores. It stops once they are past
    /// [`Limit::Entries`] together, since each small archive may take that much memory.
    pub(crate) fn open_candidates(&self, limits: &Limits) -> Result<Vec<&Candidate>> {
        let in_reach: Vec<&Candidate> =
            self.candidates().filter(|candidate| candidate.is_in_reach()).collect();
        let entries = AtomicU64::new(0);
        in_reach.par_iter().with_max_len(1).try_for_each(|candidate| {
            let own = candidate.content().map_or(0, |content| content.entries());
            limits.check(Limit::Entries, entries.fetch_add(own, Ordering::Relaxed) + own)
        })?;
        Ok(in_reach)
    }
}
