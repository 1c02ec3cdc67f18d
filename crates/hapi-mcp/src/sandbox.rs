//! The folders that the server may touch. Every host path from a client passes through here.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Component, Path, PathBuf, Prefix};

use hapi_archive::{GamePath, words};

use crate::{Error, Result};

#[derive(Debug, Default)]
pub(crate) struct Sandbox {
    folders: Vec<Folder>,
}

#[derive(Debug)]
struct Folder {
    /// From the root, as the user knows it.
    path: PathBuf,
    canonical: PathBuf,
}

/// A link that leads out of the sandbox.
#[derive(Debug, PartialEq)]
pub(crate) struct Escape {
    pub(crate) link: PathBuf,
    pub(crate) target: PathBuf,
}

impl Sandbox {
    /// Adds a folder, and returns its path from the root.
    pub(crate) fn allow(&mut self, folder: &Path) -> Result<PathBuf> {
        let resolve = || {
            fs::read_dir(folder)?;
            Ok(Folder {
                path: plain(&path::absolute(folder)?),
                canonical: fs::canonicalize(folder)?,
            })
        };
        let folder = resolve().map_err(Error::at(folder))?;
        let path = folder.path.clone();
        if self.folders().all(|known| known != path) {
            self.folders.push(folder);
        }
        Ok(path)
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|folder| folder.path.as_path())
    }

    /// The real path of something that exists inside. Outside, what exists and what does not get
    /// the same answer.
    pub(crate) fn existing(&self, path: &Path) -> Result<PathBuf> {
        self.nearest_existing(path, path)?;
        let real = fs::canonicalize(path).map_err(Error::at(path))?;
        if self.contains(&real) { Ok(plain(&real)) } else { Err(Error::Outside(path.to_owned())) }
    }

    /// Splits the path of a file to be written into a real folder inside, and the names below it.
    /// An [`Extraction`](hapi_archive::Extraction) follows no link and no `..` among those.
    pub(crate) fn writable(&self, path: &Path) -> Result<(PathBuf, GamePath)> {
        let (known, real) = self.nearest_existing(path.parent().unwrap_or(path), path)?;
        let below = path.strip_prefix(known).expect("it is an ancestor");
        Ok((plain(&real), GamePath::new(below.to_string_lossy())))
    }

    /// The longest start of `path` that exists, and its real path, which must be inside.
    fn nearest_existing<'a>(&self, path: &'a Path, shown: &Path) -> Result<(&'a Path, PathBuf)> {
        let ancestors = path.ancestors().take_while(|_| !self.is_on_unknown_host(path));
        ancestors
            .filter_map(|ancestor| Some((ancestor, fs::canonicalize(ancestor).ok()?)))
            .next()
            .filter(|(_, real)| self.contains(real))
            .ok_or_else(|| Error::Outside(shown.to_owned()))
    }

    /// Merely resolving `\\host\share` makes Windows sign in to that host.
    fn is_on_unknown_host(&self, path: &Path) -> bool {
        let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
        let is_shared = |known: &PathBuf| known.components().next() == path.components().next();
        !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_))
            && !self.folders.iter().any(|known| {
                [&known.path, &known.canonical, &plain(&known.canonical)].into_iter().any(is_shared)
            })
    }

    fn contains(&self, canonical: &Path) -> bool {
        self.folders.iter().any(|folder| canonical.starts_with(&folder.canonical))
    }

    /// The links by which a walk of `folders` would leave the sandbox.
    pub(crate) fn escapes(&self, folders: &[PathBuf]) -> Result<Vec<Escape>> {
        let mut pending: Vec<PathBuf> =
            folders.iter().map(|folder| self.existing(folder)).collect::<Result<_>>()?;
        let (mut walked, mut escapes) = (BTreeSet::new(), Vec::new());
        while let Some(folder) = pending.pop() {
            if !walked.insert(folder.clone()) {
                continue;
            }
            // What cannot be listed or resolved here cannot be mounted either.
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let Ok(kind) = entry.file_type() else { continue };
                if kind.is_dir() {
                    pending.push(entry.path());
                } else if kind.is_symlink()
                    && let Ok(target) = fs::canonicalize(entry.path())
                {
                    if !self.contains(&target) {
                        escapes.push(Escape { link: plain(&entry.path()), target });
                    } else if target.is_dir() {
                        pending.push(plain(&target));
                    }
                }
            }
        }
        escapes.sort_by(|a, b| a.link.cmp(&b.link));
        Ok(escapes)
    }
}

/// `path` without the `\\?\` that Windows puts before a canonical one, which replies would show.
/// It stays only where Windows would read the rest as another path, as after a final dot.
fn plain(path: &Path) -> PathBuf {
    let plain = PathBuf::from(words::host_path(path));
    let is_same = |read: PathBuf| read.as_os_str() == plain.as_os_str();
    let means_same =
        cfg!(windows) && path.to_str().is_some() && path::absolute(&plain).is_ok_and(is_same);
    if means_same { plain } else { path.to_owned() }
}
