//! Which files the loaders open, and in what order.

use foldhash::HashSet;
use hapi_vfs::{Depth, File, Game, GamePath, Vfs};

use crate::{Error, Result};

const LANGUAGE: &str = "english";

/// The files that the game finds by listing a folder, in the order that it reads them.
///
/// A name that is stored twice is listed twice. That gives two units, and elsewhere one place counts.
pub(crate) struct DefinitionFiles<'a> {
    pub(crate) features: Vec<File<'a>>,
    pub(crate) weapons: Vec<File<'a>>,
    pub(crate) units: Vec<File<'a>>,
    pub(crate) downloads: Vec<File<'a>>,
    pub(crate) maps: Vec<File<'a>>,
}

impl<'a> DefinitionFiles<'a> {
    pub(crate) fn of(vfs: &'a Vfs) -> Result<DefinitionFiles<'a>> {
        if vfs.rules().game == Game::Kingdoms {
            return Err(Error::Kingdoms);
        }
        let folders = &vfs.rules().profile.folders;
        let opened = |folder: &str, extension| {
            let mut files = listed(vfs, folder, Depth::TopLevel, extension);
            let translations = translated(folder);
            if vfs.is_dir(&translations) {
                for file in &mut files {
                    *file = vfs.get(format!("{translations}/{}", file.name())).unwrap_or(*file);
                }
            }
            files
        };
        Ok(DefinitionFiles {
            features: first_places(listed(vfs, "features", Depth::Recursive, "tdf")),
            weapons: last_places(opened(&folders.weapons, "tdf")),
            units: opened(&folders.units, "fbi"),
            downloads: first_places(opened(&folders.download, "tdf")),
            maps: first_places(opened("maps", "ota")),
        })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = File<'a>> {
        [&self.features, &self.weapons, &self.units, &self.downloads, &self.maps]
            .into_iter()
            .flatten()
            .copied()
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
    files.retain(|file| {
        file.entry().extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    });
    files
}

/// Each file once, where it comes first.
pub(crate) fn first_places(mut files: Vec<File<'_>>) -> Vec<File<'_>> {
    let mut seen = HashSet::default();
    files.retain(|&file| seen.insert(file));
    files
}

/// Each file once, where it comes last.
pub(crate) fn last_places(mut files: Vec<File<'_>>) -> Vec<File<'_>> {
    files.reverse();
    files = first_places(files);
    files.reverse();
    files
}

/// The path that the game makes of a name. It replaces any extension that the name has.
pub(crate) fn data_path(folder: &str, name: &str, extension: &str) -> GamePath {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    GamePath::new(format!("{folder}/{stem}.{extension}"))
}

/// The file that the game opens for a name: the language's own, if there is one. To the game an
/// empty file is as good as none.
pub(crate) fn data_file<'a>(
    vfs: &'a Vfs,
    folder: &str,
    name: &str,
    extension: &str,
) -> Option<File<'a>> {
    let find = |folder: &str| vfs.get(data_path(folder, name, extension));
    find(&translated(folder)).or_else(|| find(folder)).filter(|file| file.size() > 0)
}

fn translated(folder: &str) -> String {
    format!("{folder}-{LANGUAGE}")
}
