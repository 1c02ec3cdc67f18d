//! Lists the folders that a recipe names. It opens no archive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use hapi_archive::{Extension, Folder, FolderItem, GamePath, WorkOptions};

use crate::candidate::{Candidate, Opener, Place, Storage};
use crate::content::Content;
use crate::inventory::{Inventory, Layer};
use crate::package::{Zipped, archives_in, check_size};
use crate::plan::is_top_level;
use crate::recipe::{Added, Recipe};
use crate::stray::Stray;
use crate::{Error, Result};

pub(crate) fn scan(recipe: &Recipe) -> Result<Inventory> {
    let others = [&recipe.ignored, &recipe.discs, &recipe.parents].into_iter().flatten();
    let opener = Opener { options: recipe.options, ..Opener::default() };
    let mut scanner = Scanner {
        set_apart: (others.chain(&recipe.game_folder))
            .filter_map(|path| fs::canonicalize(path).ok())
            .collect(),
        found: Inventory { opener: Arc::new(opener), ..Inventory::default() },
    };
    match &recipe.game_folder {
        Some(root) => scanner.layer(root, recipe)?,
        None => scanner.found.layers.push(Layer::default()),
    }
    recipe.parents.iter().try_for_each(|root| scanner.layer(root, recipe))?;
    for (number, disc) in recipe.discs.iter().enumerate() {
        scanner.disc(disc, number)?;
    }
    scanner.leave_out(recipe)?;
    recipe.added.iter().try_for_each(|added| scanner.add(added, recipe))?;
    Ok(scanner.found)
}

/// Whether a new scan would find anything that `inventory` does not have.
pub(crate) fn is_stale(inventory: &Inventory, recipe: &Recipe) -> bool {
    !scan(recipe).is_ok_and(|now| now.fingerprints == inventory.fingerprints)
        || inventory.candidates().any(Candidate::has_become_readable)
}

struct Scanner {
    /// Discs, parents and ignored paths. They are not also loose files of a folder that holds them.
    set_apart: Vec<PathBuf>,
    found: Inventory,
}

impl Scanner {
    fn is_set_apart(&self, item: &FolderItem) -> bool {
        self.set_apart.iter().any(|path| item.is_at(path))
    }

    fn candidate(&mut self, item: &FolderItem, place: Place, storage: Storage) -> Arc<Candidate> {
        Arc::new(self.found.candidate(item.path().clone(), item.host_path(), place, storage))
    }

    fn layer(&mut self, root: &Path, recipe: &Recipe) -> Result<()> {
        ensure_folder(root)?;
        // A chosen profile's first archive may have any extension.
        let first_archive = recipe.profile.as_ref().map(|own| GamePath::new(&own.first_archive));
        let mut candidates = Vec::new();
        let loose = Folder::scan(root, *self.found.limits(), |item| {
            let path = item.path();
            if self.is_set_apart(item) {
                return false;
            } else if item.is_dir() {
                return true;
            } else if Extension::of(path).is_some() || first_archive.as_ref() == Some(path) {
                candidates.push(self.candidate(item, Place::GameFolder, Storage::Host));
                return false;
            }
            if is_top_level(path)
                && let Some(stray) = Stray::of(path)
            {
                candidates.push(self.candidate(item, Place::GameFolder, Storage::Stray(stray)));
            }
            true
        })?;
        self.found.fingerprints.push(loose.fingerprint());
        let loose = Some(Arc::new(Content::Folder(loose.into())));
        self.found.layers.push(Layer { root: root.to_owned(), loose, candidates });
        Ok(())
    }

    fn disc(&mut self, root: &Path, number: usize) -> Result<()> {
        ensure_folder(root)?;
        let top_level = Folder::scan(root, *self.found.limits(), |item| {
            if !item.is_dir() && Extension::of(item.path()) == Some(Extension::Hpi) {
                let found = self.candidate(item, Place::Disc(number), Storage::Host);
                self.found.layers[0].candidates.push(found);
            }
            false
        })?;
        self.found.fingerprints.push(top_level.fingerprint());
        Ok(())
    }

    fn leave_out(&mut self, recipe: &Recipe) -> Result<()> {
        self.found.remove(&recipe.removed);
        match self.found.absent.first() {
            Some(name) if !recipe.allows_absent => Err(Error::NoSuchArchive(name.clone())),
            _ => Ok(()),
        }
    }

    fn add(&mut self, added: &Added, recipe: &Recipe) -> Result<()> {
        let candidates = match added {
            Added::Memory(name, archive) => vec![self.found.held(name, Arc::clone(archive))],
            Added::Host(path) if path.is_dir() => {
                vec![self.work_folder(path, recipe.follows_links)?]
            }
            Added::Host(path) => self.file(path)?,
        };
        candidates.into_iter().for_each(|candidate| self.install(candidate));
        Ok(())
    }

    fn work_folder(&mut self, path: &Path, follow_links: bool) -> Result<Candidate> {
        let (pass_over, limits) = (self.set_apart.clone(), *self.found.limits());
        let options = WorkOptions { follow_links, pass_over, limits, ..WorkOptions::default() };
        let folder = options.open(path)?.into_folder();
        self.found.fingerprints.push(folder.fingerprint());
        let name = GamePath::new(format!("{}.ufo", folder_name(path)?));
        let storage = Storage::Ready(Arc::new(Content::Folder(folder.into())));
        Ok(self.found.candidate(name, path, Place::Added, storage))
    }

    /// The file itself or, if it is a zip file with archives in it, those.
    fn file(&mut self, path: &Path) -> Result<Vec<Candidate>> {
        let is_file = fs::metadata(path).map_err(Error::unreachable(path))?.is_file();
        self.found.fingerprints.push(Folder::fingerprint_of(path)?);
        let name = GamePath::from_file_name(path);
        let archives = match is_file && name.has_extension("zip") {
            true => archives_in(path).map_err(Error::unreachable(path))?,
            false => Vec::new(),
        };
        if archives.is_empty() {
            return Ok(vec![self.found.candidate(name, path, Place::Added, Storage::Host)]);
        }
        check_size(&archives, self.found.limits())?;
        let mut names = HashSet::default();
        let candidate = |archive: Zipped| {
            let name = GamePath::new(archive.path.file_name());
            if !names.insert(name.clone()) {
                return Err(Error::RepeatedInZip { zip: path.to_owned(), name });
            }
            let shown = path.join(archive.path.as_str());
            Ok(self.found.candidate(name, &shown, Place::Added, Storage::Zip(archive)))
        };
        archives.into_iter().map(candidate).collect()
    }

    /// Adds it as copying it into the game folder would. Whether that overwrites a file whose name
    /// differs only by case is up to the disk, so the disk is asked.
    fn install(&mut self, added: Candidate) {
        let name = added.host_name().to_owned();
        let layer = &self.found.layers[0];
        let is_spelled_alike = |present: &Candidate| present.host_name() == name;
        let installed = (layer.candidates.iter().chain(&self.found.replaced))
            .filter(|present| present.place == Place::GameFolder && present.path == added.path);
        // A disk that has a name in only one spelling, and finds it under another, ignores case.
        let ignores_case = match installed.collect::<Vec<_>>()[..] {
            [only] => !is_spelled_alike(only) && layer.root.join(&name).exists(),
            _ => false,
        };
        self.found
            .add(added, |present| present.is_added() || ignores_case || is_spelled_alike(present));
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
