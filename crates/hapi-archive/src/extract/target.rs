//! The folders of an extraction on the host: those that exist, and those being staged.

use std::collections::BTreeMap;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::file::{self, Outcome};
use crate::content::Content;
use crate::name_tree::{NameTree, NodeId};
use crate::parallel::Task;
use crate::staging::{self, Staging};
use crate::{Error, ErrorKind, Result};

pub(super) struct Target<'a> {
    root: &'a Path,
    plan: &'a NameTree<Content<'a>>,
    /// A folder that could not be made is absent, as is everything below it.
    folders: BTreeMap<NodeId, HostFolder>,
    /// Made on first need, so that a run with nothing to write needs no write access.
    staging: OnceLock<Result<Staging, io::ErrorKind>>,
    /// Set by a failure that every further file would only repeat.
    fatal: OnceLock<io::ErrorKind>,
}

struct HostFolder {
    path: PathBuf,
    /// Where the folder is until it is published, if it is new.
    staged: Option<PathBuf>,
}

impl<'a> Target<'a> {
    /// Finds or stages every folder of `plan`.
    pub(super) fn prepare(
        root: &'a Path,
        plan: &'a NameTree<Content<'a>>,
        failures: &mut Vec<Error>,
    ) -> Result<Target<'a>> {
        fs::create_dir_all(root).map_err(|error| match existing(root) {
            Ok(Some(kind)) if !kind.is_dir() => Error::at(root)(obstruction(kind)),
            _ => Error::at(root)(error),
        })?;
        staging::sweep(root);
        let folders =
            BTreeMap::from([(NodeId::ROOT, HostFolder { path: root.to_owned(), staged: None })]);
        let mut target =
            Target { root, plan, folders, staging: OnceLock::new(), fatal: OnceLock::new() };
        for id in plan.ids().filter(|&id| plan[id].is_folder()) {
            if target.has_folder_for(id) {
                let path = target.final_path(id);
                match target.stage_folder(id, &path) {
                    Ok(staged) => _ = target.folders.insert(id, HostFolder { path, staged }),
                    Err(error) => failures.push(error.in_file(Some(&path))),
                }
            }
        }
        Ok(target)
    }

    /// Makes the folder in staging, unless it exists.
    fn stage_folder(&self, id: NodeId, path: &Path) -> Result<Option<PathBuf>> {
        let staged = match &self.folder_for(id).staged {
            Some(parent) => parent.join(self.plan.name(id)),
            None => match existing(path)? {
                Some(kind) if kind.is_dir() => return Ok(None),
                Some(kind) => return Err(obstruction(kind)),
                None => self.new_staged_path()?,
            },
        };
        fs::create_dir(&staged).map_err(|error| self.note(error))?;
        Ok(Some(staged))
    }

    pub(super) fn has_folder_for(&self, id: NodeId) -> bool {
        self.folders.contains_key(&self.plan.parent(id))
    }

    fn folder_for(&self, id: NodeId) -> &HostFolder {
        &self.folders[&self.plan.parent(id)]
    }

    pub(super) fn final_path(&self, id: NodeId) -> PathBuf {
        self.folder_for(id).path.join(self.plan.name(id))
    }

    pub(super) fn write(&self, id: NodeId, task: Task<'_>, overwrite: bool) -> Result<Outcome> {
        self.ensure_writable()?;
        let shown = |error| Error::at(&self.final_path(id))(self.note(error));
        if let Some(folder) = &self.folder_for(id).staged {
            return file::write(task, &folder.join(self.plan.name(id)), shown)
                .map(|()| Outcome::Written);
        }

        let path = self.final_path(id);
        let existing = existing(&path).map_err(shown)?;
        match existing {
            Some(kind) if kind.is_file() && file::matches(task, &path)? => {
                return Ok(Outcome::Unchanged);
            }
            Some(kind) if kind.is_file() && !overwrite => {
                return Err(Error::at(&path)(ErrorKind::WouldOverwrite));
            }
            // Renaming over a link replaces the link, and leaves what it points at alone.
            Some(kind) if kind.is_dir() || !overwrite => {
                return Err(obstruction(kind).in_file(Some(&path)));
            }
            _ => {}
        }
        let staged = self.new_staged_path().map_err(shown)?;
        file::write(task, &staged, shown)?;
        let published = if existing.is_some() {
            fs::rename(staged, &path)
        } else {
            staging::publish_new(staged, &path)
        };
        published.map(|()| Outcome::Written).map_err(shown)
    }

    /// Gives each new folder its name.
    pub(super) fn publish(&self, failures: &mut Vec<Error>) -> Result<()> {
        self.ensure_writable()?;
        for (&id, HostFolder { path, staged }) in &self.folders {
            if let (Some(staged), None) = (staged, &self.folder_for(id).staged) {
                publish_folder(staged, path, failures);
            }
        }
        Ok(())
    }

    fn new_staged_path(&self) -> io::Result<PathBuf> {
        match self.staging.get_or_init(|| Staging::new(self.root).map_err(|error| error.kind())) {
            Ok(staging) => Ok(staging.new_path()),
            Err(kind) => Err((*self.fatal.get_or_init(|| *kind)).into()),
        }
    }

    fn note(&self, error: io::Error) -> io::Error {
        if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) {
            _ = self.fatal.set(error.kind());
        }
        error
    }

    fn ensure_writable(&self) -> Result<()> {
        self.fatal.get().map_or(Ok(()), |&kind| Err(Error::at(self.root)(io::Error::from(kind))))
    }
}

/// Renames a folder whole or, failing that, moves what it holds. Another extraction may have made
/// the folder meanwhile, and Windows will not rename one in which a virus scanner has a file open.
fn publish_folder(staged: &Path, path: &Path, failures: &mut Vec<Error>) {
    if fs::rename(staged, path).is_ok() {
        return;
    }
    let mut move_contents = || {
        match existing(path)? {
            Some(kind) if kind.is_dir() => {}
            Some(kind) => return Err(obstruction(kind)),
            None => fs::create_dir(path)?,
        }
        for entry in fs::read_dir(staged)?.collect::<io::Result<Vec<_>>>()? {
            let path = path.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                publish_folder(&entry.path(), &path, failures);
            } else if let Err(error) = staging::publish_new(entry.path(), &path) {
                failures.push(Error::at(&path)(error));
            }
        }
        Ok(())
    };
    if let Err(error) = move_contents() {
        failures.push(error.in_file(Some(path)));
    }
}

/// What is at `path`, without following a link.
fn existing(path: &Path) -> io::Result<Option<FileType>> {
    match fs::symlink_metadata(path) {
        Ok(metadata) => Ok(Some(metadata.file_type())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

fn obstruction(kind: FileType) -> Error {
    ErrorKind::Obstructed(match kind {
        _ if kind.is_symlink() => "a symbolic link",
        _ if kind.is_dir() => "a folder",
        _ => "a file",
    })
    .into()
}
