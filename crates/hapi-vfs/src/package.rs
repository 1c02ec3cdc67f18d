//! The zip files that mods are downloaded in.

use std::fs;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use hapi_archive::words::number;
use hapi_archive::{Archive, Extension, GamePath, Limit, Limits, OpenOptions};
use zip::ZipArchive;

/// The most archives in one zip file. Adding each looks through all those before it.
const MAX_ARCHIVES: usize = 10_000;

/// An archive inside a zip file.
#[derive(Clone, Debug)]
pub(crate) struct Zipped {
    /// Its path from the top of the zip file.
    pub(crate) path: GamePath,
    pub(crate) size: u64,
    /// All the archives of a zip file share its directory, which is read only once.
    zip: ZipArchive<LazyFile>,
    index: usize,
}

/// The archives in a zip file, at any depth. Nothing is unpacked.
pub(crate) fn archives_in(zip: &Path) -> io::Result<Vec<Zipped>> {
    let zip = ZipArchive::new(LazyFile { path: zip.into(), file: None })?;
    let mut archives = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let path = GamePath::new(entry.name()?);
        // macOS adds a dot-file of the same extension beside each file.
        if !entry.is_dir() && Extension::of(&path).is_some() && !path.file_name().starts_with('.') {
            archives.push(Zipped { path, size: entry.size(), zip: zip.clone(), index });
        }
        if archives.len() > MAX_ARCHIVES {
            let cause = format!("it holds more than {} archives; unpack it", number(MAX_ARCHIVES));
            return Err(io::Error::other(cause));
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
    pub(crate) fn open(&self, options: OpenOptions) -> hapi_archive::Result<Archive> {
        let (mut zip, mut bytes) = (self.zip.clone(), Vec::new());
        // The checksum is only compared by a read that finds the end.
        let member = zip.by_index(self.index).map_err(io::Error::from)?;
        member.take(self.size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != self.size {
            return Err(io::Error::other("the zip file gives a wrong size for it").into());
        }
        options.open_bytes(bytes)
    }
}

/// A host file that is opened at its first use. A clone starts out closed, so a mount that keeps one
/// holds no file open.
#[derive(Debug)]
struct LazyFile {
    path: Arc<Path>,
    file: Option<BufReader<fs::File>>,
}

impl LazyFile {
    fn file(&mut self) -> io::Result<&mut BufReader<fs::File>> {
        match &mut self.file {
            Some(file) => Ok(file),
            closed => Ok(closed.insert(BufReader::new(fs::File::open(&self.path)?))),
        }
    }
}

impl Clone for LazyFile {
    fn clone(&self) -> LazyFile {
        LazyFile { path: Arc::clone(&self.path), file: None }
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(target)
    }

    /// The default would seek, which throws the buffer away.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}
