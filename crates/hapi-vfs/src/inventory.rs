//! What is on disk: each game folder's loose files, and the files that may be archives.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use hapi_archive::{
    Archive, Extension, Folder, FolderItem, Game, GamePath, Limit, OpenOptions, Refusal, Verdict,
};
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

    /// Whether it is on a disc.
    pub(crate) fn is_on_disc(&self) -> bool {
        self.disc.is_some()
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
    fingerprints: Vec<u64>,
}

impl Inventory {
    /// Lists everything, and opens no archive.
    pub(crate) fn scan(builder: &Builder) -> Result<Inventory> {
        let others = builder.ignored.iter().chain(&builder.discs).chain(&builder.roots);
        let mut scanner = Scanner {
            options: builder.options,
            // A folder with a part of its own to play is not also loose files of one that holds it.
            set_apart: others.filter_map(|path| fs::canonicalize(path).ok()).collect(),
            first_archive: builder.profile.as_ref().map(|own| GamePath::new(&own.first_archive)),
            fingerprints: Vec::new(),
        };
        let mut layers: Vec<Layer> =
            builder.roots.iter().map(|root| scanner.layer(root)).collect::<Result<_>>()?;
        for (index, disc) in builder.discs.iter().enumerate() {
            layers[0].candidates.extend(scanner.disc(disc, index)?);
        }
        let is_present = |name: &&GamePath| {
            layers.iter().flat_map(|layer| &layer.candidates).any(|present| present.path == **name)
        };
        if let Some(name) = builder.removed.iter().find(|name| !is_present(name)) {
            return Err(Error::NoSuchArchive(name.clone()));
        }
        for layer in &mut layers {
            layer.candidates.retain(|candidate| !builder.removed.contains(&candidate.path));
        }
        for addition in &builder.added {
            let added = scanner.addition(addition)?;
            layers[0]
                .candidates
                .retain(|present| present.is_on_disc() || present.path != added.path);
            layers[0].candidates.push(Arc::new(added));
        }
        Ok(Inventory { layers, fingerprints: scanner.fingerprints })
    }

    /// Whether a new scan would find anything different.
    pub(crate) fn is_stale(&self, builder: &Builder) -> bool {
        !Inventory::scan(builder).is_ok_and(|now| now.fingerprints == self.fingerprints)
            || self.candidates().any(Candidate::has_become_readable)
    }

    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.layers.iter().flat_map(|layer| &layer.candidates).map(Arc::as_ref)
    }

    /// The candidates that some game could mount, opened on all cores. It stops once they are past
    /// [`Limit::Entries`] together, since each small archive may take that much memory.
    pub(crate) fn open_candidates(&self) -> Result<Vec<&Candidate>> {
        let in_reach: Vec<&Candidate> =
            self.candidates().filter(|candidate| candidate.is_in_reach()).collect();
        let entries = AtomicU64::new(0);
        in_reach.par_iter().with_max_len(1).try_for_each(|candidate| {
            let own =
                candidate.content().map_or(0, |content| content.tree().entry_count() as u64 - 1);
            candidate
                .options
                .limits
                .check(Limit::Entries, entries.fetch_add(own, Ordering::Relaxed) + own)
        })?;
        Ok(in_reach)
    }
}

struct Scanner {
    options: OpenOptions,
    set_apart: Vec<PathBuf>,
    /// A chosen profile's first archive, which may have any extension.
    first_archive: Option<GamePath>,
    fingerprints: Vec<u64>,
}

impl Scanner {
    fn is_set_apart(&self, item: &FolderItem) -> bool {
        self.set_apart.iter().any(|path| item.is_at(path))
    }

    fn layer(&mut self, root: &Path) -> Result<Layer> {
        ensure_folder(root)?;
        let mut candidates = Vec::new();
        let loose = Folder::scan(root, self.options.limits, |item| {
            let is_archive = !item.is_dir()
                && (Extension::of(item.path()).is_some()
                    || self.first_archive.as_ref() == Some(item.path()));
            let is_set_apart = self.is_set_apart(item);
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
        ensure_folder(root)?;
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
                let folder = Folder::scan(host_path, self.options.limits, |item| {
                    !item.is_hidden() && !self.is_set_apart(item)
                })?;
                self.fingerprints.push(folder.fingerprint());
                let name = folder_name(host_path)?;
                (
                    GamePath::new(format!("{name}.ufo")),
                    host_path.as_path(),
                    Some(Content::Folder(folder.into())),
                )
            }
            Addition::Host(host_path) => {
                fs::metadata(host_path).map_err(Error::unreachable(host_path))?;
                self.fingerprints.push(Folder::fingerprint_of(host_path)?);
                (GamePath::from_file_name(host_path), host_path.as_path(), None)
            }
        };
        let content = content.map_or_else(OnceLock::new, |content| Ok(Arc::new(content)).into());
        Ok(Candidate { is_added: true, content, ..Candidate::new(path, host_path, self.options) })
    }
}

fn ensure_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(Error::NotADirectory(path.to_owned()));
    }
    fs::read_dir(path).map(drop).map_err(Error::unreachable(path))
}

/// The name that the caller gave, even if it is a link's. `.` and `..` give none of their own.
fn folder_name(path: &Path) -> Result<GamePath> {
    Ok(match path.file_name() {
        Some(_) => GamePath::from_file_name(path),
        None => GamePath::from_file_name(&path.canonicalize().map_err(Error::unreachable(path))?),
    })
}

#[cfg(test)]
mod tests {
    use hapi_testkit::TestFolder;

    use super::*;

    #[test]
    fn an_archive_that_could_not_be_opened_is_tried_again() {
        let folder = TestFolder::new();
        let candidate = Candidate::new("a.ufo".into(), &folder.join("a.ufo"), Default::default());
        assert!(matches!(candidate.content(), Err(Refusal::OpenFailed(_))));
        assert!(!candidate.has_become_readable());

        folder.archive("a.ufo", &[("a.txt", "a")]);
        assert!(candidate.has_become_readable());
    }
}
