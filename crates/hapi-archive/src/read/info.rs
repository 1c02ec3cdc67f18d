//! Reports on one archive.

use std::time::SystemTime;

use crate::{
    Archive, Entry, Filter, Game, GamePath, Header, Method, Trailer, Verdict, Version, Visibility,
};

/// An archive's header, counts and verdicts.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Info {
    /// The archive's length in bytes.
    pub file_size: u64,
    /// The header's version number: 65,536 or 131,072.
    pub version: u32,
    /// The version.
    pub format: Version,
    /// The stored length of the directory; in version 1, the offset at which it ends.
    pub directory_size: u32,
    /// The offset of the root folder.
    pub directory_offset: u32,
    /// The key byte of the header; 0 in version 2.
    pub decrypt_key: u8,
    /// Files, including those that no path leads to.
    pub total_files: usize,
    /// Files that are stored in chunks.
    pub compressed_files: usize,
    /// Files that no path leads to.
    pub unreachable_files: usize,
    /// Folders.
    pub total_folders: usize,
    /// The decoded size of all files.
    pub uncompressed_size: u64,
    /// What Total Annihilation makes of it.
    pub game_mount: GameMount,
    /// What Kingdoms makes of it, if it is version 2.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub kingdoms_mount: Option<Verdict>,
}

/// Total Annihilation's verdict, with the facts behind it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GameMount {
    /// The verdict.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub verdict: Verdict,
    /// The key byte of the header.
    pub header_key: u8,
    /// The byte that the cipher mixes in, or 0 for no cipher.
    pub effective_key: u8,
    /// Whether there is a cipher.
    pub encrypted: bool,
    /// Whether the archive ends with the trailer.
    pub trailer_valid: bool,
}

/// Some or all of an archive's files, in stored order.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Listing {
    /// Total Annihilation's "would mount" line.
    pub game_mount: String,
    /// The number of files in the archive.
    pub total: usize,
    /// The number that the filter took.
    pub matched: usize,
    /// Those files.
    pub entries: Vec<Member>,
}

/// One file of a [`Listing`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Member {
    /// The path as stored.
    pub path: GamePath,
    /// The decoded size.
    pub size: u64,
    /// Whether it is stored in chunks.
    pub compressed: bool,
    /// How it is stored, or `None` if its first chunk is damaged.
    pub method: Option<Method>,
    /// Its version 2 date, in Unix time.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub date: Option<u64>,
    /// Whether a path leads to it.
    pub visibility: Visibility,
}

impl From<Entry<'_>> for Member {
    fn from(file: Entry<'_>) -> Member {
        let since_epoch =
            file.modified().and_then(|date| date.duration_since(SystemTime::UNIX_EPOCH).ok());
        Member {
            path: file.path(),
            size: file.size(),
            compressed: file.is_compressed(),
            method: file.method().ok(),
            date: since_epoch.map(|date| date.as_secs()),
            visibility: file.visibility(),
        }
    }
}

impl Archive {
    /// Sums up the archive without reading any member.
    pub fn info(&self) -> Info {
        let (directory_size, directory_offset) = match self.header() {
            Header::V1 { directory_size, start, .. } => (directory_size, start),
            Header::V2 { directory_len, directory_offset, .. } => (directory_len, directory_offset),
        };
        let key = self.header().key();
        let files = || self.tree().files();
        Info {
            file_size: self.file_size(),
            version: self.version() as u32,
            format: self.version(),
            directory_size,
            directory_offset,
            decrypt_key: key.0,
            total_files: files().count(),
            compressed_files: files().filter(Entry::is_compressed).count(),
            unreachable_files: files().filter(|file| !file.is_visible()).count(),
            total_folders: self.tree().entries().filter(Entry::is_dir).count(),
            uncompressed_size: files().map(|file| file.size()).sum(),
            game_mount: GameMount {
                verdict: self.verdict(Game::TotalAnnihilation),
                header_key: key.0,
                effective_key: key.effective().unwrap_or(0),
                encrypted: key.effective().is_some(),
                trailer_valid: self.trailer() == Trailer::Present,
            },
            kingdoms_mount: (self.version() == Version::V2).then(|| self.verdict(Game::Kingdoms)),
        }
    }

    /// Describes the files that `filter` takes.
    pub fn listing(&self, filter: &Filter) -> Listing {
        let taken = self.tree().files().filter(|file| filter.matches(&file.path()));
        let entries: Vec<Member> = taken.map(Member::from).collect();
        Listing {
            game_mount: self.verdict(Game::TotalAnnihilation).to_string(),
            total: self.tree().files().count(),
            matched: entries.len(),
            entries,
        }
    }
}
