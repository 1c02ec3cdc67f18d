//! The layout that the parsers and the writer share. `docs/format.md` describes it.

mod extent;
mod foreign;
mod header;
mod record;
mod trailer;
pub(crate) mod v1;
pub(crate) mod v2;

use std::fmt;

use hapi_codec::Codec;

#[cfg(feature = "write")]
pub(crate) use self::extent::table_len;
pub(crate) use self::extent::{Extent, Storage};
pub use self::foreign::Foreign;
pub use self::header::Header;
pub(crate) use self::record::Record;
pub use self::trailer::Trailer;
use crate::{Game, GamePath, PackFault, encode_text};

pub(crate) const MARKER: &[u8; 4] = b"HAPI";

/// How much of a file one full version 1 chunk holds.
pub(crate) const CHUNK_LEN: u64 = 1 << 16;

/// The game keeps paths in 256-byte buffers.
pub(crate) const MAX_PATH_LEN: usize = 255;

/// Fails if the last name of `path` is one that the game cannot read, or is the one that makes the
/// path too long. A folder's fault is thus not repeated for all that it holds.
pub(crate) fn check_storable(path: &GamePath) -> Result<(), PackFault> {
    let (len, name) = (path.as_str().chars().count(), path.file_name());
    if len > MAX_PATH_LEN && len - name.chars().count() <= MAX_PATH_LEN + 1 {
        return Err(PackFault::PathTooLong(len));
    }
    encode_text(name).map(drop).ok_or(PackFault::Unencodable)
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

#[cfg(feature = "write")]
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
