//! A flattened tree that the game loads as it loaded the original.

mod proof;

use std::fmt;
use std::path::Path;

use foldhash::HashSet;
use hapi_archive::{
    Entry, Extension, ExtractOptions, ExtractReport, Extraction, WriteOptions, Writer, verify,
};
use hapi_vfs::{Depth, File, Filter, FlattenOptions, GamePath, Profile, Progress, Vfs};

use crate::model::{DefinitionFiles, first_places, last_places, listed};
use crate::presence::ensure_game;
use crate::words::count;
use crate::{Change, Definitions, Kind, Location, Result};

/// What [`flatten_playable`] did.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Playable {
    /// The files written, with each archive as one.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub extraction: ExtractReport,
    /// The names of the archives in the target.
    pub archives: Vec<String>,
    /// How many files those hold.
    pub packed_files: usize,
    /// How many definitions the original has.
    pub definitions: usize,
    /// Those that differ when the target is mounted. There are none unless something failed, was
    /// filtered out, or was in the target already.
    pub changed_definitions: Vec<Change>,
    /// What else the game would load from the target: files that were there already, and that the
    /// original lacks or has with other contents.
    pub foreign_files: Vec<Location>,
}

impl Playable {
    /// Whether the game would load from the target just what it loads from the original.
    pub fn is_faithful(&self) -> bool {
        self.extraction.failures.is_empty()
            && self.changed_definitions.is_empty()
            && self.foreign_files.is_empty()
    }
}

/// Why the game would not load a plain [`Vfs::flatten`] as it loads the original.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unplayable {
    /// It would refuse this many unit and weapon files, once they are loose.
    RefusedLoose(usize),
    /// It would list the feature files in another order.
    FeatureOrder,
}

impl Unplayable {
    /// What is wrong with flattening the files that `filter` takes, if anything. No file is read.
    pub fn of(vfs: &Vfs, filter: &Filter) -> Option<Unplayable> {
        let files = DefinitionFiles::of(vfs).ok()?;
        let is_lost = |file: &&File<'_>| {
            !file.source().is_loose() && file.size() > 0 && filter.matches(&file.path())
        };
        let refused = files.units.iter().chain(&files.weapons).filter(is_lost).count();
        if refused > 0 {
            return Some(Unplayable::RefusedLoose(refused));
        }
        let features = files.features.iter().map(File::path).filter(|path| filter.matches(path));
        let names = features.map(|path| path.names().map(GamePath::new).collect::<Vec<_>>());
        (!names.is_sorted()).then_some(Unplayable::FeatureOrder)
    }
}

impl fmt::Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Unplayable::RefusedLoose(files) => {
                write!(
                    f,
                    "the game would refuse {} for being loose",
                    count(files, "unit or weapon file")
                )
            }
            Unplayable::FeatureOrder => {
                f.write_str("the game would list the features in another order")
            }
        }
    }
}

/// Like [`Vfs::flatten`], but puts the files that the game refuses loose, or whose order matters,
/// into archives in `target`. It then mounts `target` and compares it with the original.
pub fn flatten_playable(
    vfs: &Vfs,
    target: impl AsRef<Path>,
    options: &FlattenOptions,
    progress: &dyn Progress,
) -> Result<Playable> {
    let (target, rules) = (target.as_ref(), vfs.rules());
    let original = Definitions::load(vfs, progress)?;
    ensure_game(vfs)?;
    let packable = files_to_pack(vfs)?;
    let is_packed: HashSet<File<'_>> = packable.iter().copied().collect();
    let loose = vfs.files().filter(|&file| !is_packed.contains(&file));
    let mut extraction = vfs.flatten_files(loose, target, options, progress)?;

    let mut to_pack = Vec::new();
    for file in packable {
        match options.takes(&file) {
            Ok(is_taken) => to_pack.extend(is_taken.then_some(file)),
            Err(hapi_vfs::Error::Archive(refusal)) => extraction.failures.push(refusal),
            Err(error) => return Err(error.into()),
        }
    }
    // One damaged file would fail its whole archive.
    let entries: Vec<Entry<'_>> = to_pack.iter().map(File::entry).collect();
    let damaged = verify(&entries, vfs.limits(), progress)?.damaged;
    let damaged_paths: HashSet<GamePath> = damaged.iter().map(|(entry, _)| entry.path()).collect();
    to_pack.retain(|file| !damaged_paths.contains(&file.path()));
    extraction.failures.extend(damaged.into_iter().map(|(_, error)| error));

    let runs = split_by_order(&to_pack);
    let archives = archive_names(runs.len(), &rules.profile);
    let written = write_archives(vfs, archives.iter().zip(runs), target, options, progress)?;
    extraction.written += written.written;
    extraction.bytes_written += written.bytes_written;
    extraction.unchanged += written.unchanged;
    extraction.failures.extend(written.failures);

    let result = Vfs::builder(target)
        .game(rules.game)
        .profile(rules.profile.clone())
        .language(rules.language.clone())
        .limits(*vfs.limits())
        .mount()?;
    let is_written = |file: &File<'_>| {
        extraction.failures.is_empty()
            && !is_packed.contains(file)
            && options.filter.matches(&file.path())
    };
    Ok(Playable {
        foreign_files: proof::foreign_files(vfs, &result, is_written, progress)?,
        changed_definitions: proof::changes(&original, &Definitions::load(&result, progress)?),
        extraction,
        archives,
        packed_files: to_pack.len(),
        definitions: Kind::ALL.iter().map(|&kind| original.of(kind).len()).sum(),
    })
}

/// Each folder's files in listing order, once each.
fn files_to_pack(vfs: &Vfs) -> Result<Vec<File<'_>>> {
    let (opened, folders) = (DefinitionFiles::of(vfs)?, &vfs.rules().profile.folders);
    let top_level = |folder: &str, extension| listed(vfs, folder, Depth::TopLevel, extension);
    let mut files = last_places(top_level(&folders.weapons, "tdf"));
    files.extend(top_level(&folders.units, "fbi"));
    // The language's own copies are opened in place of those listed.
    files.extend(opened.weapons.into_iter().chain(opened.units));
    // What the game refused before, it has to go on refusing.
    files.retain(|file| !file.source().is_loose());
    files.extend(top_level(&folders.download, "tdf"));
    // An archive inside an archive is an ordinary file, and would be mounted if it were loose.
    files.extend(vfs.files().filter(|file| Extension::of(&GamePath::new(file.name())).is_some()));
    files.extend(opened.features);
    Ok(first_places(files))
}

/// An archive lists each folder in one piece, so going back to a folder takes another archive.
fn split_by_order<'f, 'a>(files: &'f [File<'a>]) -> Vec<&'f [File<'a>]> {
    let folders_of = |file: &File<'_>| -> Vec<GamePath> {
        std::iter::successors(file.path().parent(), GamePath::parent).collect()
    };
    let (mut runs, mut start) = (Vec::new(), 0);
    let (mut current, mut entered) = (Vec::new(), HashSet::default());
    for (index, file) in files.iter().enumerate() {
        let folders = folders_of(file);
        if folders.iter().any(|folder| entered.contains(folder) && !current.contains(folder)) {
            runs.push(&files[start..index]);
            start = index;
            entered = HashSet::default();
        }
        entered.extend(folders.iter().cloned());
        current = folders;
    }
    runs.extend(Some(&files[start..]).filter(|run| !run.is_empty()));
    runs
}

/// Names that mount in their own order. A mod's first archive keeps its name, which marks the mod.
fn archive_names(archives: usize, profile: &Profile) -> Vec<String> {
    let is_mod = profile.first_archive != Profile::default().first_archive;
    let width = archives.to_string().len().max(3);
    let name = |number: usize| match number {
        1 if is_mod => profile.first_archive.clone(),
        _ => format!("definitions-{number:0width$}.ufo"),
    };
    (1..=archives).map(name).collect()
}

/// Packs in memory and writes as an extraction does, so that existing files are treated alike.
fn write_archives<'f, 'a: 'f>(
    vfs: &Vfs,
    archives: impl Iterator<Item = (&'f String, &'f [File<'a>])>,
    target: &Path,
    options: &FlattenOptions,
    progress: &dyn Progress,
) -> Result<ExtractReport> {
    let limits = *vfs.limits();
    let mut extraction = Extraction::new();
    for (name, files) in archives {
        let mut writer = Writer::new();
        for file in files {
            let path = if options.keep_case { file.path() } else { file.path().into_lowercase() };
            writer.add_file(path, file.entry())?;
        }
        let bytes = writer.to_vec(&WriteOptions { limits, ..WriteOptions::default() })?;
        extraction.add_bytes(&GamePath::new(name), bytes);
    }
    let options = ExtractOptions { overwrite: options.overwrite, verify: options.verify, limits };
    Ok(extraction.run(target, &options, progress)?)
}
