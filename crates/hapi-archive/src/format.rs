//! The layout that the parsers and the writer share. `docs/format.md` describes it.

use std::fmt;

use hapi_codec::{Codec, Key};

use crate::{ErrorKind, Foreign, Game, GamePath, Result, encode_text};

pub(crate) const MARKER: &[u8] = b"HAPI";

/// How much of a file one full version 1 chunk holds.
pub(crate) const CHUNK_LEN: u64 = 1 << 16;

/// The game keeps paths in 256-byte buffers.
const MAX_PATH_LEN: usize = 255;

/// Fails if the last name of `path` is one that the game cannot read, or is the one that makes the
/// path too long. A folder's fault is thus not repeated for all that it holds.
pub(crate) fn check_storable(path: &GamePath) -> Result<(), ErrorKind> {
    let (len, name) = (path.as_str().chars().count(), path.file_name());
    if len > MAX_PATH_LEN && len - name.chars().count() <= MAX_PATH_LEN + 1 {
        return Err(ErrorKind::PathTooLong(len));
    }
    encode_text(name).map(drop).ok_or(ErrorKind::Unencodable)
}

pub(crate) mod v1 {
    pub(crate) const HEADER_LEN: usize = 20;
    pub(crate) const NODE_LEN: usize = 8;
    pub(crate) const ENTRY_LEN: usize = 9;
    pub(crate) const FILE_LEN: usize = 9;
    pub(crate) const FOLDER_FLAG: u8 = 1;
}

pub(crate) mod v2 {
    pub(crate) const HEADER_LEN: usize = 32;
    pub(crate) const FOLDER_LEN: usize = 20;
    pub(crate) const FILE_LEN: usize = 24;
}

/// The two versions of the format. The discriminants are those of the header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Version {
    /// Total Annihilation's.
    #[default]
    V1 = 0x1_0000,
    /// TA: Kingdoms'.
    V2 = 0x2_0000,
}

impl Version {
    /// The game that this version is made for.
    pub fn game(self) -> Game {
        if self == Version::V1 { Game::TotalAnnihilation } else { Game::Kingdoms }
    }
}

impl From<Game> for Version {
    fn from(game: Game) -> Version {
        if game == Game::Kingdoms { Version::V2 } else { Version::V1 }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Version::V1 => "v1",
            Version::V2 => "v2",
        })
    }
}

/// How a member's bytes are stored. The discriminants are those of a version 1 file record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Method {
    /// As they are.
    Stored = 0,
    /// Cavedog's LZ77.
    Lz77 = 1,
    /// zlib.
    Zlib = 2,
}

impl Method {
    pub(crate) fn codec(self) -> Option<Codec> {
        match self {
            Method::Stored => None,
            Method::Lz77 => Some(Codec::Lz77),
            Method::Zlib => Some(Codec::Zlib),
        }
    }
}

impl From<Codec> for Method {
    fn from(codec: Codec) -> Method {
        match codec {
            Codec::Lz77 => Method::Lz77,
            Codec::Zlib => Method::Zlib,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Stored => "stored",
            Method::Lz77 => "lz77",
            Method::Zlib => "zlib",
        })
    }
}

/// An archive's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The 20 bytes of version 1.
    V1 {
        /// The offset at which the directory ends.
        directory_size: u32,
        /// The cipher's key.
        key: Key,
        /// The offset of the root node.
        start: u32,
    },
    /// The 32 bytes of version 2.
    V2 {
        /// Where the directory block starts.
        directory_offset: u32,
        /// The stored length of the directory block.
        directory_len: u32,
        /// Where the names block starts.
        names_offset: u32,
        /// The stored length of the names block.
        names_len: u32,
        /// Where Cavedog's signature starts, or 0 if there is none.
        signature_offset: u32,
    },
}

impl Header {
    /// The version that the header belongs to.
    pub fn version(&self) -> Version {
        match self {
            Header::V1 { .. } => Version::V1,
            Header::V2 { .. } => Version::V2,
        }
    }

    /// The cipher's key. Version 2 has no cipher.
    pub fn key(&self) -> Key {
        match self {
            Header::V1 { key, .. } => *key,
            Header::V2 { .. } => Key::NONE,
        }
    }

    /// Reads the header from the first bytes of a file.
    pub(crate) fn parse(head: &[u8]) -> Result<Header> {
        if let Some(foreign) = Foreign::detect(head) {
            return Err(ErrorKind::NotAnArchive(foreign).into());
        }
        let too_short = ErrorKind::NotAnArchive(Foreign::TooShort);
        let Some([_, version, directory_size, key, start]) = words(head) else {
            return Err(too_short.into());
        };
        if version == Version::V1 as u32 {
            return Ok(Header::V1 { directory_size, key: Key(key as u8), start });
        }
        if version != Version::V2 as u32 {
            return Err(ErrorKind::UnknownVersion(version).into());
        }
        let [_, _, directory_offset, directory_len, names_offset, names_len, _, signature_offset] =
            words(head).ok_or(too_short)?;
        Ok(Header::V2 {
            directory_offset,
            directory_len,
            names_offset,
            names_len,
            signature_offset,
        })
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = MARKER.to_vec();
        push_words(&mut bytes, [self.version() as u32]);
        match self {
            Header::V1 { directory_size, key, start } => {
                push_words(&mut bytes, [directory_size, key.0.into(), start])
            }
            Header::V2 {
                directory_offset,
                directory_len,
                names_offset,
                names_len,
                signature_offset,
            } => {
                push_words(&mut bytes, [directory_offset, directory_len, names_offset, names_len]);
                push_words(&mut bytes, [v2::HEADER_LEN as u32, signature_offset]);
            }
        }
        bytes
    }
}

/// The first `N` little-endian words of `bytes`.
#[inline]
pub(crate) fn words<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    Some(bytes.as_chunks().0.first_chunk::<N>()?.map(u32::from_le_bytes))
}

pub(crate) fn push_words(bytes: &mut Vec<u8>, words: impl IntoIterator<Item = u32>) {
    bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
}
