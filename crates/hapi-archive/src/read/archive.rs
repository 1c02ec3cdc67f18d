use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::blocks::stored_len;
use super::parse;
use crate::layout::{Record, v2};
use crate::source::{HostFile, Source};
use crate::tree::Backing;
use crate::{
    Access, Entry, Error, ErrorKind, Header, Limits, Method, Result, Trailer, Tree, Version,
};

/// An open archive of either version.
///
/// Opening reads the header, the directory and the trailer. Members are read on demand through
/// [`tree`](Self::tree), by any number of threads at once.
#[derive(Debug)]
pub struct Archive {
    header: Header,
    trailer: Trailer,
    file_size: u64,
    tree: Tree,
}

/// How to open archives.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenOptions {
    /// How members are read from disk.
    pub access: Access,
    /// What an archive may ask for.
    pub limits: Limits,
}

impl OpenOptions {
    /// Opens the archive at `path`.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Archive> {
        let path = path.as_ref();
        let source = HostFile::new(path).map(|file| match self.access {
            Access::Positional => Source::Positional(file),
            Access::Mapped => Source::Mapped(file, OnceLock::new()),
        });
        source.and_then(|source| Archive::parse(source, self.limits)).map_err(Error::at(path))
    }

    /// Opens an archive that is in memory.
    pub fn open_bytes(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Archive> {
        Archive::parse(Source::Memory(Arc::new(bytes)), self.limits)
    }

    /// Opens an archive that cannot be read at offsets, such as a pipe, by way of a temporary file.
    pub fn open_stream(&self, mut stream: impl Read) -> Result<Archive> {
        let mut head = Vec::new();
        stream.by_ref().take(v2::HeaderRecord::LEN as u64).read_to_end(&mut head)?;
        // Something else is refused before any more of it is read.
        Header::parse(&head)?;
        Archive::parse(Source::spool(head.chain(stream))?, self.limits)
    }
}

impl Archive {
    /// Opens the archive at `path`, with the default [`OpenOptions`].
    pub fn open(path: impl AsRef<Path>) -> Result<Archive> {
        OpenOptions::default().open(path)
    }

    /// Opens an archive that is in memory, with the default [`OpenOptions`].
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Archive> {
        OpenOptions::default().open_bytes(bytes)
    }

    fn parse(source: Source, limits: Limits) -> Result<Archive> {
        // Three small reads cost less than a mapping that a report would never use.
        let mut file = source.open(false)?;
        let file_size = file.len();
        let header = Header::parse(file.read(
            0,
            file_size.min(v2::HeaderRecord::LEN as u64),
            &mut Vec::new(),
        )?)?;
        let (tree, details) = match header {
            Header::V1 { directory_size, key, start } => {
                (parse::v1::parse(&mut file, directory_size, key, start, limits)?, Vec::new())
            }
            Header::V2 { directory_offset, directory_len, names_offset, names_len, .. } => {
                let directory =
                    parse::v2::block(&mut file, directory_offset, directory_len, &limits)?;
                let names = parse::v2::block(&mut file, names_offset, names_len, &limits)?;
                parse::v2::parse(&directory, &names, limits)?
            }
        };
        let trailer = Trailer::find(&mut file)?;
        let tree = tree.finish(Backing::Archive { source, key: header.key(), details });
        tracing::debug!(path = ?tree.host_path(), ?header, ?trailer, "opened an archive");
        Ok(Archive { header, trailer, file_size, tree })
    }

    /// Its files and folders.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Its header.
    pub fn header(&self) -> Header {
        self.header
    }

    /// Its version.
    pub fn version(&self) -> Version {
        self.header.version()
    }

    /// The state of its trailer.
    pub fn trailer(&self) -> Trailer {
        self.trailer
    }

    /// Its length in bytes.
    pub fn file_size(&self) -> u64 {
        self.file_size
    }

    /// The method of its first compressed member that can be read.
    pub fn method(&self) -> Method {
        let mut methods = self.tree.files().filter_map(|file| file.method().ok());
        methods.find(|&method| method != Method::Stored).unwrap_or(Method::Stored)
    }

    /// Whether the last member's data runs past the end, as after a broken download.
    pub(crate) fn is_cut_short(&self) -> bool {
        match self.data_end() {
            Ok(end) => end > self.file_size,
            Err(error) => matches!(error.kind(), ErrorKind::Damaged(_)),
        }
    }

    /// The trailer with any banner before it, such as its author's credit.
    #[cfg(feature = "write")]
    pub(crate) fn closing_text(&self) -> Option<String> {
        let directory_end = match self.header {
            Header::V1 { directory_size, .. } => directory_size.into(),
            Header::V2 { directory_offset, directory_len, .. } => {
                u64::from(directory_offset) + u64::from(directory_len)
            }
        };
        let Backing::Archive { source, .. } = &self.tree.backing else { return None };
        self.trailer.text(&mut source.open(false).ok()?, self.data_end().ok()?.max(directory_end))
    }

    fn data_end(&self) -> Result<u64> {
        let last = self.tree.files().filter(|file| file.size() > 0).max_by_key(Entry::offset);
        last.map_or(Ok(0), |file| {
            Ok(file.offset() + stored_len(&mut file.handle(false)?, file.extent())?)
        })
    }
}
