//! Which files the loaders open, and in what order.

use foldhash::HashSet;
use hapi_vfs::{Depth, File, Game, GamePath, Vfs};

use crate::folders::{CAMPAIGNS, FEATURES, MAPS};
use crate::{Error, Name, Result};

/// The files that the game finds by listing a folder, in the order that it reads them.
///
/// A name that is stored twice is listed twice. For a unit that gives two units. Any other file
/// has the same effect as if it were read once, so it is here once.
#[derive(Default)]
pub(crate) struct DefinitionFiles<'a> {
    pub(crate) features: Vec<File<'a>>,
    pub(crate) weapons: Vec<File<'a>>,
    pub(crate) units: Vec<File<'a>>,
    pub(crate) downloads: Vec<File<'a>>,
    pub(crate) maps: Vec<File<'a>>,
    pub(crate) campaigns: Vec<File<'a>>,
}

impl<'a> DefinitionFiles<'a> {
    pub(crate) fn of(vfs: &'a Vfs) -> Result<DefinitionFiles<'a>> {
        if vfs.rules().game == Game::Kingdoms {
            return Err(Error::Kingdoms);
        }
        let folders = &vfs.rules().profile.folders;
        let opened = |folder: &str, extension| {
            let mut files = listed(vfs, folder, Depth::TopLevel, extension);
            let translations = translated(vfs, folder);
            if vfs.is_dir(&translations) {
                for file in &mut files {
                    *file = vfs.get(format!("{translations}/{}", file.name())).unwrap_or(*file);
                }
            }
            files
        };
        Ok(DefinitionFiles {
            features: first_places(listed(vfs, FEATURES, Depth::Recursive, "tdf")),
            weapons: last_places(opened(&folders.weapons, "tdf")),
            units: opened(&folders.units, "fbi"),
            downloads: first_places(opened(&folders.download, "tdf")),
            maps: first_places(opened(MAPS, "ota")),
            campaigns: first_places(opened(CAMPAIGNS, "tdf")),
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        [&self.features, &self.weapons, &self.units, &self.downloads, &self.maps]
            .iter()
            .all(|files| files.is_empty())
    }
}

/// The files of `folder` with that extension, in listing order.
pub(crate) fn listed<'a>(
    vfs: &'a Vfs,
    folder: &str,
    depth: Depth,
    extension: &str,
) -> Vec<File<'a>> {
    let mut files = vfs.listing(folder, depth);
    files.retain(|file| has_extension(*file, extension));
    files
}

pub(crate) fn has_extension(file: File<'_>, extension: &str) -> bool {
    file.entry().extension().is_some_and(|found| Name(found) == Name(extension))
}

/// Each file once, where it comes first.
pub(crate) fn first_places(mut files: Vec<File<'_>>) -> Vec<File<'_>> {
    let mut seen = HashSet::default();
    files.retain(|file| seen.insert(file.id()));
    files
}

/// Each file once, where it comes last.
pub(crate) fn last_places(mut files: Vec<File<'_>>) -> Vec<File<'_>> {
    files.reverse();
    files = first_places(files);
    files.reverse();
    files
}

/// The file that the game opens for a path that it has made of a name: the language's own, if there is one. An empty
/// file is found like any other, and then fails to load.
pub(crate) fn data_file<'a>(vfs: &'a Vfs, path: &GamePath) -> Option<File<'a>> {
    let (folder, rest) = path.as_str().split_once('/')?;
    vfs.get(format!("{}/{rest}", translated(vfs, folder))).or_else(|| vfs.get(path))
}

/// A [`data_file`] that has something in it.
pub(crate) fn filled_file<'a>(vfs: &'a Vfs, path: &GamePath) -> Option<File<'a>> {
    data_file(vfs, path).filter(|file| file.size() > 0)
}

/// The folder that the game tries before `folder`.
pub(crate) fn translated(vfs: &Vfs, folder: &str) -> String {
    vfs.rules().language.folder(folder)
}
