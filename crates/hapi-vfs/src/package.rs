//! The zip files that mods are downloaded in.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use hapi_archive::{Archive, Extension, GamePath, Limit, Limits, OpenOptions};
use zip::ZipArchive;

/// An archive inside a zip file.
#[derive(Clone, Debug)]
pub(crate) struct Zipped {
    /// Its path from the top of the zip file.
    pub(crate) path: GamePath,
    pub(crate) size: u64,
    index: usize,
}

fn open(zip: &Path) -> io::Result<ZipArchive<BufReader<fs::File>>> {
    Ok(ZipArchive::new(BufReader::new(fs::File::open(zip)?))?)
}

/// The archives in a zip file, at any depth. Nothing is unpacked.
pub(crate) fn archives_in(zip: &Path) -> io::Result<Vec<Zipped>> {
    let zip = open(zip)?;
    let mut archives = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let path = GamePath::new(entry.name()?);
        // macOS adds a dot-file of the same extension beside each file.
        if !entry.is_dir() && Extension::of(&path).is_some() && !path.file_name().starts_with('.') {
            archives.push(Zipped { path, size: entry.size(), index });
        }
    }
    Ok(archives)
}

/// Fails if `archives` are too large to be held in memory together.
pub(crate) fn check_size(archives: &[Zipped], limits: &Limits) -> hapi_archive::Result<()> {
    let total = archives.iter().fold(0, |total: u64, archive| total.saturating_add(archive.size));
    limits.check(Limit::MemberSize, total)
}

impl Zipped {
    /// Unpacks it into memory, which takes no more than the size that the zip file declares.
    pub(crate) fn open(&self, zip: &Path, options: OpenOptions) -> hapi_archive::Result<Archive> {
        let mut zip = open(zip)?;
        let mut bytes = Vec::new();
        // The checksum is only compared by a read that finds the end.
        let member = zip.by_index(self.index).map_err(io::Error::from)?;
        member.take(self.size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != self.size {
            return Err(io::Error::other("the zip file gives a wrong size for it").into());
        }
        options.open_bytes(bytes)
    }
}
