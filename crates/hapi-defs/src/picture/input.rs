//! The file that a picture is made from, wherever it is.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use hapi_formats::draw::DrawError;
use hapi_formats::tnt::TerrainError;
use hapi_vfs::{File, GamePath, Vfs};

use super::fault::{Fault, MAX_FILE_SIZE};
use crate::model::data_file;
use crate::{Category, Error, Name, Result};

/// What kind of file a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A `.gaf`.
    Sprites,
    /// A `.tnt`, which its `.ota` also stands for.
    Map,
    /// An `.ota`.
    MapSettings,
    /// A `.3do`.
    Model,
    /// A `.pal`, or any `.pcx`.
    Palette,
}

impl FileKind {
    fn extension(self) -> &'static str {
        match self {
            FileKind::Sprites => "gaf",
            FileKind::Map => "tnt",
            FileKind::MapSettings => "ota",
            FileKind::Model => "3do",
            FileKind::Palette => "pal",
        }
    }

    /// The folder that the game's own files of this kind are in.
    fn folder(self, vfs: &Vfs) -> &str {
        let category = match self {
            FileKind::Sprites => Category::Sprites,
            FileKind::Map | FileKind::MapSettings => Category::Map,
            FileKind::Model => Category::Model,
            FileKind::Palette => return "palettes",
        };
        category.folder(&vfs.rules().profile)
    }
}

/// A file to draw. It displays as its path.
#[derive(Clone, Debug)]
pub enum Input<'a> {
    /// A file on the host.
    Host(PathBuf),
    /// Any copy of a file in a game.
    Game(File<'a>),
    /// Bytes under a file name.
    Bytes(String, Arc<[u8]>),
}

pub(super) trait Stream: Read + Seek {}
impl<T: Read + Seek> Stream for T {}

impl<'a> Input<'a> {
    /// The host file at `name` or, if there is none, what it stands for in the game.
    pub(super) fn find(vfs: &'a Vfs, name: &Path, kind: FileKind) -> Result<Input<'a>> {
        let on_host = Input::Host(name.to_owned());
        if name.is_file() {
            return on_host.of_kind(vfs, kind);
        }
        Input::find_in_game(vfs, &name.to_string_lossy(), kind).map_err(|error| match error {
            _ if name.exists() => on_host.blame(Fault::NotAFile),
            _ if vfs.files().next().is_none() => on_host.blame(Fault::NotOnHost),
            error => error,
        })
    }

    /// The file at that path, with or without its extension. A bare name is looked for in the
    /// usual folder, and then in every other.
    pub(super) fn find_in_game(vfs: &'a Vfs, name: &str, kind: FileKind) -> Result<Input<'a>> {
        let (typed, extension) = (GamePath::new(name), kind.extension());
        let paths = [GamePath::new(format!("{typed}.{extension}")), typed];
        let in_usual_folder =
            |path: &GamePath| data_file(vfs, &GamePath::new(kind.folder(vfs)).join(path));
        let exact = paths.iter().find_map(|path| vfs.get(path).or_else(|| in_usual_folder(path)));
        let is_namesake =
            |file: &File<'_>| paths.iter().any(|path| Name(path.as_str()) == Name(file.name()));
        let found =
            exact.map_or_else(|| vfs.files().filter(is_namesake).collect(), |file| vec![file]);
        let fault = match found[..] {
            [only] => return Input::Game(only).of_kind(vfs, kind),
            [] => Fault::NotFound(extension),
            _ => Fault::Ambiguous(found.iter().map(|file| file.path().to_string()).collect()),
        };
        Err(Error::Picture { file: name.to_owned(), fault })
    }

    /// Itself, unless it is the settings of a map whose terrain is wanted.
    fn of_kind(self, vfs: &'a Vfs, kind: FileKind) -> Result<Input<'a>> {
        if kind != FileKind::Map
            || !self.file_name().has_extension(FileKind::MapSettings.extension())
        {
            return Ok(self);
        }
        self.beside(vfs, kind.extension()).ok_or_else(|| self.blame(Fault::NoTerrain))
    }

    /// The file in the same folder with the same name, in any case, and another extension.
    pub(super) fn beside(&self, vfs: &'a Vfs, extension: &str) -> Option<Input<'a>> {
        let wanted = GamePath::new(format!("{}.{extension}", self.stem()));
        match self {
            Input::Game(file) => {
                let path = file.path().parent()?.join(wanted);
                data_file(vfs, &path).or_else(|| vfs.get(&path)).map(Input::Game)
            }
            Input::Host(path) => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
                let entries = fs::read_dir(folder.unwrap_or(Path::new("."))).ok()?.flatten();
                let paths = entries.map(|entry| path.with_file_name(entry.file_name()));
                let alike = paths
                    .filter(|other| GamePath::from_file_name(other) == wanted && other.is_file());
                // Where the disk tells case apart, the one with exactly this name comes first.
                alike
                    .min_by_key(|other| (other.file_stem() != path.file_stem(), other.clone()))
                    .map(Input::Host)
            }
            Input::Bytes(..) => None,
        }
    }

    /// Its name, without its folder or its extension.
    pub fn stem(&self) -> String {
        self.file_name().file_stem().to_owned()
    }

    pub(super) fn file_name(&self) -> GamePath {
        match self {
            Input::Host(path) => GamePath::from_file_name(path),
            Input::Game(file) => GamePath::new(file.name()),
            Input::Bytes(name, _) => GamePath::new(name),
        }
    }

    pub(super) fn open(&self) -> Result<Box<dyn Stream + 'a>> {
        Ok(match self {
            // Opening a pipe would wait for ever.
            Input::Host(path) if path.exists() && !path.is_file() => {
                return Err(self.blame(Fault::NotAFile));
            }
            Input::Host(path) => {
                Box::new(fs::File::open(path).map_err(|error| self.unreadable(error))?)
            }
            Input::Game(file) => Box::new(file.open()?),
            Input::Bytes(_, bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
        })
    }

    pub(super) fn read(&self) -> Result<Vec<u8>> {
        let mut stream = self.open()?;
        let size = stream.seek(io::SeekFrom::End(0)).map_err(|error| self.unreadable(error))?;
        if size > MAX_FILE_SIZE {
            return Err(self.blame(Fault::TooLarge));
        }
        let mut bytes = Vec::new();
        let read = stream.rewind().and_then(|()| stream.take(size).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| self.unreadable(error))
    }

    /// The error for a fault in this file. A failure to write its picture is not the file's.
    pub(super) fn blame(&self, fault: impl Into<Fault>) -> Error {
        match fault.into() {
            Fault::Terrain(TerrainError::Io(error)) => self.unreadable(error),
            Fault::Draw(DrawError::Io(error)) => hapi_archive::Error::from(error).into(),
            fault => Error::Picture { file: self.to_string(), fault },
        }
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        match self {
            Input::Host(path) => hapi_vfs::Error::Unreachable { path: path.clone(), cause }.into(),
            _ => hapi_archive::Error::from(cause).into(),
        }
    }
}

impl<'a> From<File<'a>> for Input<'a> {
    fn from(file: File<'a>) -> Input<'a> {
        Input::Game(file)
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Input::Host(path) => path.display().fmt(f),
            Input::Game(file) => file.path().fmt(f),
            Input::Bytes(name, _) => name.fmt(f),
        }
    }
}
