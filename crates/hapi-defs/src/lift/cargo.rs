//! What goes into a lifted archive, and its bytes.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hapi_archive::{WriteOptions, Writer, encode_text};
use hapi_formats::gaf::{self, Gaf};
use hapi_vfs::{File, GamePath, Progress};
use indexmap::{IndexMap, IndexSet};

use crate::rewrite::Edits;
use crate::{Error, Name, Result, Text};

#[derive(Default)]
pub(super) struct Cargo<'a> {
    /// Files that go as they are.
    pub(super) files: Vec<(GamePath, File<'a>)>,
    pub(super) texts: Vec<TextPiece<'a>>,
    /// New files of sprites, each with the entries that it takes from others.
    pub(super) sprites: IndexMap<GamePath, Sprites<'a>, RandomState>,
    /// Files that are written from nothing.
    pub(super) made: Vec<(GamePath, Vec<u8>)>,
}

/// A definition, as a file of its own.
pub(super) struct TextPiece<'a> {
    pub(super) path: GamePath,
    pub(super) text: &'a Text,
    /// Whether the rest of its file comes too.
    pub(super) is_whole_file: bool,
    pub(super) edits: Edits,
}

type Sprites<'a> = IndexSet<Sprite<'a>, RandomState>;

/// An entry to cut out of a file of sprites.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Sprite<'a> {
    pub(super) file: File<'a>,
    pub(super) entry: Name,
    pub(super) new_name: String,
}

impl<'a> Cargo<'a> {
    pub(super) fn add_sprite(&mut self, path: GamePath, sprite: Sprite<'a>) {
        self.sprites.entry(path).or_default().insert(sprite);
    }

    pub(super) fn paths(&self) -> Vec<GamePath> {
        let texts = self.texts.iter().map(|piece| &piece.path);
        let files = self.files.iter().map(|(path, _)| path);
        let made = self.made.iter().map(|(path, _)| path);
        let mut paths: Vec<_> =
            texts.chain(files).chain(self.sprites.keys()).chain(made).cloned().collect();
        paths.sort();
        paths
    }

    pub(super) fn pack(&self, progress: &dyn Progress) -> Result<Vec<u8>> {
        self.pack_some(|_| true, progress)
    }

    /// Only what the build menus depend on.
    pub(super) fn pack_menus(&self, progress: &dyn Progress) -> Result<Vec<u8>> {
        let matters = |path: &GamePath| path.has_extension("fbi") || path.has_extension("gui");
        self.pack_some(matters, progress)
    }

    fn pack_some(
        &self,
        takes: impl Fn(&GamePath) -> bool,
        progress: &dyn Progress,
    ) -> Result<Vec<u8>> {
        let (mut writer, mut read) = (Writer::new(), HashMap::<File<'_>, Vec<u8>>::default());
        let texts = || self.texts.iter().filter(|piece| takes(&piece.path));
        let sprites = || self.sprites.iter().filter(|(path, _)| takes(path));
        let of_sprites = sprites().flat_map(|(_, entries)| entries).map(|sprite| sprite.file);
        for file in texts().map(|piece| piece.text.file()).chain(of_sprites) {
            progress.proceed()?;
            if let Entry::Vacant(unread) = read.entry(file) {
                unread.insert(file.read()?);
            }
        }
        for piece in texts() {
            writer.add_bytes(&piece.path, piece.bytes(&read[&piece.text.file()]))?;
        }
        for (path, entries) in sprites() {
            writer.add_bytes(path, cut(entries, &read)?)?;
        }
        for (path, file) in self.files.iter().filter(|(path, _)| takes(path)) {
            writer.add_file(path, file.entry())?;
        }
        for (path, bytes) in self.made.iter().filter(|(path, _)| takes(path)) {
            writer.add_bytes(path, bytes.clone())?;
        }
        Ok(writer.to_vec(&WriteOptions::default())?)
    }
}

impl TextPiece<'_> {
    fn bytes(&self, original: &[u8]) -> Vec<u8> {
        if self.is_whole_file {
            return self.edits.apply(original);
        }
        [&self.edits.apply_within(original, self.text.section().range()), &b"\r\n"[..]].concat()
    }
}

fn cut(sprites: &Sprites<'_>, read: &HashMap<File<'_>, Vec<u8>>) -> Result<Vec<u8>> {
    let damaged = |fault| Error::Unproven(format!("its sprites cannot be cut out: {fault}"));
    let mut parsed = HashMap::default();
    for Sprite { file, .. } in sprites {
        if let Entry::Vacant(unparsed) = parsed.entry(file.id()) {
            unparsed.insert(Gaf::parse(&read[file]).map_err(damaged)?);
        }
    }
    let names: Vec<_> =
        sprites.iter().map(|sprite| encode_text(&sprite.new_name).unwrap_or_default()).collect();
    let sequences = sprites.iter().zip(&names).filter_map(|(sprite, name)| {
        Some((parsed[&sprite.file.id()].sequence(sprite.entry.as_str())?, &name[..]))
    });
    gaf::cut(&sequences.collect::<Vec<_>>()).map_err(damaged)
}

impl<'a> Sprite<'a> {
    /// An entry that keeps its name.
    pub(super) fn of(file: File<'a>, entry: &str) -> Sprite<'a> {
        Sprite { file, entry: Name(entry.to_owned()), new_name: entry.to_owned() }
    }
}
