//! What a target already holds, found by name as the game would find it.

use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::path::decode_host_name;
use crate::{Error, ErrorKind, Name, Result};

/// The contents of the host folders that the game takes for one, such as `Units` and `units`.
#[derive(Default)]
pub(super) struct Occupants(HashMap<Name, Vec<(PathBuf, FileType)>>);

impl Occupants {
    pub(super) fn list(folders: &[PathBuf]) -> io::Result<Occupants> {
        let mut existing = Occupants::default();
        for folder in folders {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                // What vanishes meanwhile, such as another run's staging folder, is not in the way.
                let Ok(kind) = entry.file_type() else { continue };
                let name = Name(decode_host_name(&entry.file_name()).into_owned());
                existing.0.entry(name).or_default().push((entry.path(), kind));
            }
        }
        Ok(existing)
    }

    /// The host folders of this name, in order. It fails if something else has the name.
    pub(super) fn folders(&self, name: &str) -> Result<Vec<PathBuf>> {
        let found = self.named(name);
        let folders = found.iter().filter(|(_, kind)| kind.is_dir());
        let mut folders: Vec<PathBuf> = folders.map(|(path, _)| path.clone()).collect();
        folders.sort();
        // A folder hides a file of its name, but the game would also look behind a link.
        match found.iter().find(|(_, kind)| kind.is_symlink() || folders.is_empty()) {
            Some((path, kind)) => Err(obstruction(path, *kind)),
            None => Ok(folders),
        }
    }

    /// The path that a [`Folder`](crate::Folder) scan would serve under this name.
    pub(super) fn served(&self, name: &str) -> Option<&Path> {
        let last = self.named(name).iter().max_by_key(|(path, kind)| (kind.is_dir(), path));
        last.map(|(path, _)| path.as_path())
    }

    fn named(&self, name: &str) -> &[(PathBuf, FileType)] {
        self.0.get(&Name(name.to_owned())).map_or(&[], Vec::as_slice)
    }
}

/// What is at `path` now, without following a link.
pub(super) fn inspect(path: &Path) -> Result<Option<fs::Metadata>> {
    match fs::symlink_metadata(path) {
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::at(path)(error)),
    }
}

pub(super) fn obstruction(path: &Path, kind: FileType) -> Error {
    Error::at(path)(ErrorKind::Obstructed(match kind {
        _ if kind.is_symlink() => "a symbolic link",
        _ if kind.is_dir() => "a folder",
        _ => "a file",
    }))
}
