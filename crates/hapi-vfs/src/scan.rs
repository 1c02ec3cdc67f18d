//! Lists the folders that a recipe names. It opens no archive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapi_archive::{Extension, Folder, FolderItem, GamePath, OpenOptions};

use crate::candidate::{Candidate, Place};
use crate::content::Content;
use crate::inventory::{Inventory, Layer};
use crate::recipe::{Added, Recipe};
use crate::{Error, Result};

pub(crate) fn scan(recipe: &Recipe) -> Result<Inventory> {
    let others = [&recipe.ignored, &recipe.discs, &recipe.parents].into_iter().flatten();
    let mut scanner = Scanner {
        options: recipe.options,
        set_apart: (others.chain(&recipe.game_folder))
            .filter_map(|path| fs::canonicalize(path).ok())
            .collect(),
        found: Inventory::default(),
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
    recipe.added.iter().try_for_each(|added| scanner.add(added))?;
    Ok(scanner.found)
}

/// Whether a new scan would find anything that `inventory` does not have.
pub(crate) fn is_stale(inventory: &Inventory, recipe: &Recipe) -> bool {
    !scan(recipe).is_ok_and(|now| now.fingerprints == inventory.fingerprints)
        || inventory.candidates().any(Candidate::has_become_readable)
}

struct Scanner {
    options: OpenOptions,
    /// Discs, parents and ignored paths. They are not also loose files of a folder that holds them.
    set_apart: Vec<PathBuf>,
    found: Inventory,
}

impl Scanner {
    fn is_set_apart(&self, item: &FolderItem) -> bool {
        self.set_apart.iter().any(|path| item.is_at(path))
    }

    fn candidate(&mut self, path: GamePath, host_path: &Path, place: Place) -> Candidate {
        Candidate::new(self.found.next_id.take(), path, host_path, place, self.options)
    }

    fn layer(&mut self, root: &Path, recipe: &Recipe) -> Result<()> {
        ensure_folder(root)?;
        // A chosen profile's first archive may have any extension.
        let first_archive = recipe.profile.as_ref().map(|own| GamePath::new(&own.first_archive));
        let mut candidates = Vec::new();
        let loose = Folder::scan(root, self.options.limits, |item| {
            let is_archive = !item.is_dir()
                && (Extension::of(item.path()).is_some()
                    || first_archive.as_ref() == Some(item.path()));
            let is_set_apart = self.is_set_apart(item);
            if is_archive && !is_set_apart {
                let (path, host_path) = (item.path().clone(), item.host_path());
                candidates.push(Arc::new(self.candidate(path, host_path, Place::GameFolder)));
            }
            !is_archive && !is_set_apart
        })?;
        self.found.fingerprints.push(loose.fingerprint());
        let loose = Some(Arc::new(Content::Folder(loose.into())));
        self.found.layers.push(Layer { root: root.to_owned(), loose, candidates });
        Ok(())
    }

    fn disc(&mut self, root: &Path, number: usize) -> Result<()> {
        ensure_folder(root)?;
        let top_level = Folder::scan(root, self.options.limits, |item| {
            if !item.is_dir() && Extension::of(item.path()) == Some(Extension::Hpi) {
                let found =
                    self.candidate(item.path().clone(), item.host_path(), Place::Disc(number));
                self.found.layers[0].candidates.push(Arc::new(found));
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

    fn add(&mut self, added: &Added) -> Result<()> {
        let candidate = match added {
            Added::Memory(name, archive) => self
                .candidate(name.clone(), name.as_str().as_ref(), Place::Added)
                .holding(Content::Archive(Arc::clone(archive))),
            Added::Host(host_path) if host_path.is_dir() => {
                let folder = Folder::scan(host_path, self.options.limits, |item| {
                    !item.is_hidden() && !self.is_set_apart(item)
                })?;
                self.found.fingerprints.push(folder.fingerprint());
                let name = GamePath::new(format!("{}.ufo", folder_name(host_path)?));
                self.candidate(name, host_path, Place::Added)
                    .holding(Content::Folder(folder.into()))
            }
            Added::Host(host_path) => {
                fs::metadata(host_path).map_err(Error::unreachable(host_path))?;
                self.found.fingerprints.push(Folder::fingerprint_of(host_path)?);
                self.candidate(GamePath::from_file_name(host_path), host_path, Place::Added)
            }
        };
        self.install(candidate);
        Ok(())
    }

    /// Adds it as copying it into the game folder would. Whether that overwrites a file whose name
    /// differs only by case is up to the disk, so the disk is asked.
    fn install(&mut self, added: Candidate) {
        let name = added.host_name().to_owned();
        let layer = &self.found.layers[0];
        let is_spelled_alike = |present: &Candidate| present.host_name() == name;
        let ignores_case = layer.root.join(&name).exists()
            && !(layer.candidates.iter().chain(&self.found.replaced))
                .any(|present| present.place == Place::GameFolder && is_spelled_alike(present));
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
