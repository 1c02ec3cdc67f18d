//! What all the pictures of one game share: its palette, its textures and its files of sprites.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use hapi_formats::Palette;
use hapi_formats::draw::Texture;
use hapi_formats::gaf::{Frame, Gaf};
use hapi_vfs::{File, FileId, Game, Vfs};

use super::fault::Fault;
use super::input::{FileKind, Input};
use crate::model::texture_files;
use crate::{Name, Result};

/// Where the game looks for its palette. It passes over a file that is empty.
const PALETTES: [&str; 2] = ["palettes/palette.pal", "palettes/palette.pcx"];
/// How many bytes of sprite files are kept, and how many pixels of textures.
const MOST_KEPT: u64 = 256 << 20;

/// Draws the files of one game, or files from elsewhere as that game would show them.
///
/// It keeps what it reads, so a server should keep it for as long as the mount.
#[derive(Debug)]
pub struct Pictures {
    vfs: Vfs,
    chosen_palette: Option<Arc<Palette>>,
    game_palette: OnceLock<Arc<Palette>>,
    sprite_files: Mutex<SpriteFiles>,
    textures: OnceLock<HashMap<Name, TextureEntry>>,
    texture_pixels: AtomicU64,
}

#[derive(Debug, Default)]
struct SpriteFiles {
    /// Each is `None` if it cannot be read.
    by_id: HashMap<FileId, Arc<OnceLock<Option<Vec<u8>>>>>,
    size: u64,
}

#[derive(Debug)]
struct TextureEntry {
    file: FileId,
    decoded: OnceLock<Option<Arc<Texture>>>,
}

impl Pictures {
    /// Reads nothing yet. For files that belong to no game, pass an empty [`Vfs::in_memory`].
    pub fn new(vfs: &Vfs) -> Pictures {
        Pictures {
            vfs: vfs.clone(),
            chosen_palette: None,
            game_palette: OnceLock::new(),
            sprite_files: Mutex::default(),
            textures: OnceLock::new(),
            texture_pixels: AtomicU64::new(0),
        }
    }

    /// Uses the palette of a `.pal` or `.pcx` file, on the host or in the game, for everything.
    pub fn with_palette(self, name: &Path) -> Result<Pictures> {
        self.with_palette_of(&self.find(name, FileKind::Palette)?)
    }

    /// The same game, drawn with the palette of a `.pal` or `.pcx` file that has been found.
    pub fn with_palette_of(&self, file: &Input<'_>) -> Result<Pictures> {
        Ok(Pictures { chosen_palette: Some(read_palette(file)?), ..Pictures::new(&self.vfs) })
    }

    /// The game.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// The host file at `name` or, if there is none, [the game's](Self::find_in_game).
    pub fn find(&self, name: &Path, kind: FileKind) -> Result<Input<'_>> {
        Input::find(&self.vfs, name, kind)
    }

    /// The game's file with that path or bare name, with or without its extension.
    pub fn find_in_game(&self, name: &str, kind: FileKind) -> Result<Input<'_>> {
        Input::find_in_game(&self.vfs, name, kind)
    }

    /// The files beside `file` that may be read with it: both halves of a map, or the palette of a
    /// GAF in Kingdoms. On the host they may be links, which a server has to check first.
    pub fn companions<'a>(&'a self, file: &Input<'a>, kind: FileKind) -> Vec<Input<'a>> {
        let extensions: &[&str] = match kind {
            FileKind::Map => &["tnt", "ota"],
            FileKind::Sprites if !self.has_one_palette() => &["pcx"],
            _ => &[],
        };
        extensions.iter().filter_map(|extension| file.beside(&self.vfs, extension)).collect()
    }

    /// The palette that was chosen, or else the game's, or else the built-in one.
    pub fn palette(&self) -> Result<Arc<Palette>> {
        if let Some(known) = self.chosen_palette.as_ref().or(self.game_palette.get()) {
            return Ok(Arc::clone(known));
        }
        let mut files = PALETTES.iter().filter_map(|path| self.vfs.get(path));
        let palette = match files.find(|file| file.size() > 0 && !self.is_kingdoms()) {
            Some(file) => read_palette(&file.into())?,
            None => Arc::new(Palette::built_in()),
        };
        Ok(Arc::clone(self.game_palette.get_or_init(|| palette)))
    }

    /// The palette of a GAF. In Kingdoms, that is in a `.pcx` of the same name.
    pub(super) fn palette_of(&self, sprites: &Input<'_>) -> Result<Arc<Palette>> {
        if self.has_one_palette() {
            return self.palette();
        }
        let among_palettes =
            || self.vfs.get(format!("palettes/{}.pcx", sprites.stem())).map(Input::Game);
        let file = sprites.beside(&self.vfs, "pcx").or_else(among_palettes);
        read_palette(&file.ok_or_else(|| sprites.blame(Fault::UnknownPalette))?)
    }

    fn is_kingdoms(&self) -> bool {
        self.vfs.rules().game == Game::Kingdoms
    }

    fn has_one_palette(&self) -> bool {
        self.chosen_palette.is_some() || !self.is_kingdoms()
    }

    /// What `make` gives for the first frame of an entry of a GAF, if the game can get that far.
    pub(super) fn first_frame<T>(
        &self,
        file: File<'_>,
        entry: &str,
        make: impl FnOnce(&Frame<'_>) -> T,
    ) -> Option<T> {
        self.with_sprites(file, |gaf| Some(make(&gaf.sequence(entry)?.frames().next()?.ok()?)))?
    }

    fn with_sprites<T>(&self, file: File<'_>, use_them: impl FnOnce(Gaf<'_>) -> T) -> Option<T> {
        let kept = {
            let mut files = self.sprite_files.lock().unwrap_or_else(PoisonError::into_inner);
            if !files.by_id.contains_key(&file.id()) {
                if files.size > MOST_KEPT {
                    *files = SpriteFiles::default();
                }
                files.size += file.size();
            }
            Arc::clone(files.by_id.entry(file.id()).or_default())
        };
        let bytes = kept.get_or_init(|| Input::Game(file).read().ok()).as_ref()?;
        Gaf::parse(bytes).ok().map(use_them)
    }

    /// The texture that the game finds for a name, and its file. A team colour is the first player's.
    pub(super) fn texture(&self, name: &str) -> Option<(Arc<Texture>, File<'_>)> {
        let entry =
            self.textures.get_or_init(|| self.list_textures()).get(&Name(name.to_owned()))?;
        let file = self.vfs.by_id(entry.file);
        let decode = |frame: &Frame<'_>| {
            let pixels = u64::from(frame.width) * u64::from(frame.height);
            let has_room = self.texture_pixels.fetch_add(pixels, Ordering::Relaxed) <= MOST_KEPT;
            has_room.then(|| Arc::new(Texture::of(frame)))
        };
        Some((entry.decoded.get_or_init(|| self.first_frame(file, name, decode)?).clone()?, file))
    }

    fn list_textures(&self) -> HashMap<Name, TextureEntry> {
        let mut by_name = HashMap::default();
        // The textures of Kingdoms have a palette for each side, and nothing says which is whose.
        let files = if self.has_one_palette() { texture_files(&self.vfs) } else { Vec::new() };
        for file in files {
            self.with_sprites(file, |gaf| {
                for sequence in gaf.sequences() {
                    let entry = TextureEntry { file: file.id(), decoded: OnceLock::new() };
                    by_name.entry(Name(sequence.name().into_owned())).or_insert(entry);
                }
            });
        }
        by_name
    }
}

fn read_palette(file: &Input<'_>) -> Result<Arc<Palette>> {
    let parse =
        if file.file_name().has_extension("pcx") { Palette::from_pcx } else { Palette::from_pal };
    parse(&file.read()?).map(Arc::new).map_err(|error| file.blame(error))
}
