//! What is on disk: each game folder's loose files, and the files that may be archives.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use hapi_archive::{Archive, Extension, Folder, Game, GamePath, OpenOptions, Refusal, Verdict};
use rayon::prelude::*;

use crate::builder::Addition;
use crate::plan::{Facts, is_map_pack, is_top_level};
use crate::source::Content;
use crate::{Builder, Error, Result};

/// A file that may be an archive, or a work folder that stands for one.
#[derive(Debug)]
pub(crate) struct Candidate {
    /// From the top of its game folder or disc.
    pub(crate) path: GamePath,
    pub(crate) host_path: PathBuf,
    pub(crate) is_added: bool,
    disc: Option<usize>,
    options: OpenOptions,
    content: OnceLock<Result<Arc<Content>, Refusal>>,
}

impl Candidate {
    fn new(path: GamePath, host_path: &Path, options: OpenOptions) -> Candidate {
        Candidate {
            path,
            host_path: host_path.to_owned(),
            is_added: false,
            disc: None,
            options,
            content: OnceLock::new(),
        }
    }

    /// Opens it, the first time.
    pub(crate) fn content(&self) -> Result<&Arc<Content>, &Refusal> {
        let open = || match self.options.open(&self.host_path) {
            Ok(archive) => Ok(Arc::new(Content::Archive(Arc::new(archive)))),
            Err(error) => Err(Refusal::from(&error)),
        };
        self.content.get_or_init(open).as_ref()
    }

    /// Whether some game could mount it where it is. The others need not be opened.
    pub(crate) fn is_in_reach(&self) -> bool {
        is_top_level(&self.path) || is_map_pack(&self.path)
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
        Facts { path: &self.path, disc: self.disc, refusal: refusal.flatten() }
    }
}

/// One game folder, with the discs and additions that belong to it.
#[derive(Debug)]
pub(crate) struct Layer {
    pub(crate) root: PathBuf,
    pub(crate) loose: Arc<Content>,
    pub(crate) candidates: Vec<Arc<Candidate>>,
}

/// The game folder and its parents.
#[derive(Debug)]
pub(crate) struct Inventory {
    pub(crate) layers: Vec<Layer>,
    /// One for each folder scanned. They differ from a later scan's if anything has changed.
    pub(crate) fingerprints: Vec<u64>,
}

impl Inventory {
    /// Lists everything, and opens no archive.
    pub(crate) fn scan(builder: &Builder) -> Result<Inventory> {
        let others = builder.ignored.iter().chain(&builder.discs).chain(&builder.roots);
        let mut scanner = Scanner {
            options: builder.options,
            // A folder with a part of its own to play is not also loose files of one that holds it.
            set_apart: others.filter_map(|path| fs::canonicalize(path).ok()).collect(),
            fingerprints: Vec::new(),
        };
        let mut layers: Vec<Layer> =
            builder.roots.iter().map(|root| scanner.layer(root)).collect::<Result<_>>()?;
        for (index, disc) in builder.discs.iter().enumerate() {
            layers[0].candidates.extend(scanner.disc(disc, index)?);
        }
        for name in &builder.removed {
            let before: usize = layers.iter().map(|layer| layer.candidates.len()).sum();
            layers
                .iter_mut()
                .for_each(|layer| layer.candidates.retain(|candidate| candidate.path != *name));
            if before == layers.iter().map(|layer| layer.candidates.len()).sum() {
                return Err(Error::NoSuchArchive(name.clone()));
            }
        }
        for addition in &builder.added {
            let added = scanner.addition(addition)?;
            layers[0]
                .candidates
                .retain(|present| present.disc.is_some() || present.path != added.path);
            layers[0].candidates.push(Arc::new(added));
        }
        Ok(Inventory { layers, fingerprints: scanner.fingerprints })
    }

    /// The candidates that some game could mount, opened on all cores.
    pub(crate) fn open_candidates(&self) -> Vec<&Candidate> {
        let all = self.layers.iter().flat_map(|layer| &layer.candidates).map(Arc::as_ref);
        let in_reach: Vec<&Candidate> = all.filter(|candidate| candidate.is_in_reach()).collect();
        in_reach.par_iter().with_max_len(8).for_each(|candidate| _ = candidate.content());
        in_reach
    }
}

struct Scanner {
    options: OpenOptions,
    set_apart: Vec<PathBuf>,
    fingerprints: Vec<u64>,
}

impl Scanner {
    fn layer(&mut self, root: &Path) -> Result<Layer> {
        let mut candidates = Vec::new();
        let loose = Folder::scan(root, self.options.limits, |item| {
            let is_archive = !item.is_dir() && Extension::of(item.path()).is_some();
            let is_set_apart = self.set_apart.iter().any(|path| item.is_at(path));
            if is_archive && !is_set_apart {
                candidates.push(Arc::new(Candidate::new(
                    item.path().clone(),
                    item.host_path(),
                    self.options,
                )));
            }
            !is_archive && !is_set_apart
        })?;
        self.fingerprints.push(loose.fingerprint());
        Ok(Layer {
            root: root.to_owned(),
            loose: Arc::new(Content::Folder(loose.into())),
            candidates,
        })
    }

    fn disc(&mut self, root: &Path, index: usize) -> Result<Vec<Arc<Candidate>>> {
        let mut candidates = Vec::new();
        let top_level = Folder::scan(root, self.options.limits, |item| {
            if !item.is_dir() && Extension::of(item.path()) == Some(Extension::Hpi) {
                let candidate = Candidate::new(item.path().clone(), item.host_path(), self.options);
                candidates.push(Arc::new(Candidate { disc: Some(index), ..candidate }));
            }
            false
        })?;
        self.fingerprints.push(top_level.fingerprint());
        Ok(candidates)
    }

    fn addition(&mut self, addition: &Addition) -> Result<Candidate> {
        let (path, host_path, content) = match addition {
            Addition::Memory(name, archive) => (
                name.clone(),
                Path::new(name.as_str()),
                Some(Content::Archive(Arc::clone(archive))),
            ),
            Addition::Host(host_path) if host_path.is_dir() => {
                let folder =
                    Folder::scan(host_path, self.options.limits, |item| !item.is_hidden())?;
                self.fingerprints.push(folder.fingerprint());
                let name = GamePath::from_file_name(&canonicalize(host_path)?);
                (
                    GamePath::new(format!("{name}.ufo")),
                    host_path.as_path(),
                    Some(Content::Folder(folder.into())),
                )
            }
            Addition::Host(host_path) => {
                self.fingerprints.push(Folder::fingerprint_of(&canonicalize(host_path)?)?);
                (GamePath::from_file_name(host_path), host_path.as_path(), None)
            }
        };
        let content = content.map_or_else(OnceLock::new, |content| Ok(Arc::new(content)).into());
        Ok(Candidate { is_added: true, content, ..Candidate::new(path, host_path, self.options) })
    }
}

fn canonicalize(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(path).map_err(|cause| Error::Unreachable { path: path.to_owned(), cause })
}
