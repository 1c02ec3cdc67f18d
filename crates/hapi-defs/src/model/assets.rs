//! What sprites, models and terrain hold, read at most once and only when a query asks.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hapi_formats::gaf::Gaf;
use hapi_formats::model::Model;
use hapi_formats::tnt::{self, Layout, TerrainError};
use hapi_vfs::{Depth, File, FileId, Vfs};
use indexmap::IndexMap;

use super::listed;
use super::reader::add;
use crate::folders::TEXTURES;
use crate::{Error, Name, Result};

/// The most names that are read from all of a game's sprites, models and terrain.
pub const MAX_ASSET_NAMES: usize = 2_000_000;

/// The game looks in this file of textures only after all the others.
pub(crate) const TEAM_COLOURS: &str = "logos.gaf";

/// The names in a file, or why the file cannot be used: a GAF's entries, each with its own damage
/// if it has any, a model's textures, or the features of a map's terrain.
pub(crate) type Contents = Result<Names, String>;
type Names = IndexMap<Name, Option<String>, RandomState>;

#[derive(Debug, Default)]
pub(crate) struct Assets {
    files: Mutex<HashMap<FileId, Arc<OnceLock<Arc<Contents>>>>>,
    textures: OnceLock<HashMap<Name, FileId>>,
    names_read: AtomicUsize,
}

impl Assets {
    pub(crate) fn sprites(&self, file: File<'_>) -> Result<Arc<Contents>> {
        self.contents(file, || {
            let bytes = read(file)?;
            let (gaf, mut entries) =
                (Gaf::parse(&bytes).map_err(|fault| fault.to_string())?, IndexMap::default());
            for sequence in gaf.sequences() {
                let damage = || sequence.validate().err().map(|fault| fault.to_string());
                entries.entry(Name(sequence.name().into_owned())).or_insert_with(damage);
            }
            Ok(entries)
        })
    }

    pub(crate) fn model(&self, file: File<'_>) -> Result<Arc<Contents>> {
        self.contents(file, || {
            Ok(undamaged(Model::textures_in(&read(file)?).map_err(|fault| fault.to_string())?))
        })
    }

    /// Only the start of the file and its table of features are decoded.
    pub(crate) fn terrain(&self, file: File<'_>) -> Result<Arc<Contents>> {
        self.contents(file, || {
            let opened = file.entry().open().map_err(|error| error.kind().to_string())?;
            Ok(undamaged(tnt::feature_names(opened).map_err(terrain_fault)?))
        })
    }

    /// Spares [`terrain`](Self::terrain) from reading a file whose `layout` is at hand.
    pub(crate) fn learn_terrain(&self, file: File<'_>, layout: &Layout) -> Result<()> {
        self.contents(file, || Ok(undamaged(layout.feature_names()))).map(drop)
    }

    /// The file that supplies a texture.
    pub(crate) fn texture<'a>(&self, vfs: &'a Vfs, name: &Name) -> Result<Option<File<'a>>> {
        if self.textures.get().is_none() {
            let read = |file| Ok((self.sprites(file)?, file.id()));
            let files = texture_files(vfs).into_iter().map(read).collect::<Result<Vec<_>>>()?;
            self.textures.get_or_init(|| {
                // In reverse, so that the first of a name stays.
                let names = files.iter().rev().flat_map(|(contents, id)| {
                    contents.iter().flat_map(Names::keys).map(|name| (name.clone(), *id))
                });
                names.collect()
            });
        }
        Ok(self.textures.get().and_then(|by_name| by_name.get(name)).map(|&id| vfs.by_id(id)))
    }

    fn contents(&self, file: File<'_>, parse: impl FnOnce() -> Contents) -> Result<Arc<Contents>> {
        let within_limit = |names| match add(&self.names_read, names) {
            ..=MAX_ASSET_NAMES => Ok(()),
            _ => Err(Error::TooManyAssetNames),
        };
        within_limit(0)?;
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is not held while parsing, so that other files can be parsed meanwhile.
        let cell = Arc::clone(files().entry(file.id()).or_default());
        let mut new_names = 0;
        let contents =
            cell.get_or_init(|| Arc::new(parse().inspect(|names| new_names = names.len())));
        within_limit(new_names).map(|()| Arc::clone(contents))
    }
}

/// The files of textures, in the order that the game searches them.
pub(crate) fn texture_files(vfs: &Vfs) -> Vec<File<'_>> {
    let mut files = listed(vfs, TEXTURES, Depth::TopLevel, "gaf");
    files.sort_by_key(|file| Name(file.name()) == Name(TEAM_COLOURS));
    files
}

/// The cause alone, without the name of the archive that a read error would repeat.
pub(crate) fn terrain_fault(error: TerrainError) -> String {
    match error {
        TerrainError::Io(error) => hapi_archive::Error::from(error).kind().to_string(),
        error => error.to_string(),
    }
}

fn undamaged(names: impl IntoIterator<Item: Into<String>>) -> Names {
    names.into_iter().map(|name| (Name(name.into()), None)).collect()
}

fn read(file: File<'_>) -> Result<Vec<u8>, String> {
    file.entry().read().map_err(|error| error.kind().to_string())
}
