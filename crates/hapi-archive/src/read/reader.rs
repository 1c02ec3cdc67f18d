//! Streaming a member one block at a time. Every way of reading goes through here.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::path::PathBuf;

use hapi_codec::ZlibQuirk;

use super::blocks::Blocks;
use crate::layout::Extent;
use crate::source::Handle;
use crate::{Entry, Error, GamePath, Result};

/// The decoded bytes of one file, in memory that does not grow with its size.
///
/// Seeking is free, and a read decodes the chunk that it lands in. A compressed version 2 member is
/// a single chunk, so a read far back in a large one decodes it from its start again.
///
/// A version 2 file that is read from start to end fails at its last block if its checksum is wrong.
/// The I/O errors wrap an [`Error`], which `Error::from` gets back.
pub struct Reader<'a> {
    origin: Origin<'a>,
    blocks: Blocks,
    position: u64,
}

/// The file that a reader's errors name.
#[derive(Debug)]
enum Origin<'a> {
    Entry(Entry<'a>),
    Names { file: Option<PathBuf>, member: Option<GamePath> },
}

impl<'a> Reader<'a> {
    /// See [`Entry::handle`] for `may_map`.
    pub(crate) fn new(entry: Entry<'a>, may_map: bool) -> Result<Reader<'a>> {
        Reader::over(entry, entry.handle(may_map)?, entry.extent())
    }

    /// A reader of `extent` in `handle`, whose errors name `entry`.
    pub(crate) fn over(entry: Entry<'a>, handle: Handle, extent: Extent) -> Result<Reader<'a>> {
        let blocks = Blocks::new(handle, extent).map_err(|error| entry.blame(error))?;
        Ok(Reader { origin: Origin::Entry(entry), blocks, position: 0 })
    }

    /// Another reader of `entry`, this one's file, without reading its size table again.
    pub(crate) fn fork(&self, entry: Entry<'a>, position: u64) -> Result<Reader<'a>> {
        let blocks = self.blocks.fork(entry.handle(true)?);
        Ok(Reader { origin: Origin::Entry(entry), blocks, position })
    }

    /// The same reader, free of its archive's lifetime. It keeps open the file or the memory that
    /// it reads from, and goes on where it stands.
    ///
    /// ```no_run
    /// fn open(path: &str) -> hapi_archive::Result<impl std::io::Read + Send + 'static> {
    ///     Ok(hapi_archive::Archive::open("totala1.hpi")?.tree().file(path)?.open()?.into_owned())
    /// }
    /// ```
    pub fn into_owned(self) -> Reader<'static> {
        let (file, member) = match self.origin {
            Origin::Entry(entry) => (
                entry.host_path().map(PathBuf::from),
                entry.own_host_file().is_none().then(|| entry.path()),
            ),
            Origin::Names { file, member } => (file, member),
        };
        Reader {
            origin: Origin::Names { file, member },
            blocks: self.blocks,
            position: self.position,
        }
    }

    /// The bytes from the position to the end of their block; none at the end of the file.
    pub(crate) fn peek(&mut self) -> Result<&[u8]> {
        if self.position >= self.blocks.size() {
            return Ok(&[]);
        }
        self.blocks.load(self.position).map_err(|error| self.origin.blame(error))?;
        Ok(self.blocks.bytes_from(self.position))
    }

    pub(crate) fn skip(&mut self, len: usize) {
        self.position += len as u64;
    }

    /// Takes what [`peek`](Self::peek) gives.
    pub(crate) fn next_block(&mut self) -> Result<Option<&[u8]>> {
        let (start, len) = (self.position, self.peek()?.len());
        self.skip(len);
        Ok((len > 0).then(|| self.blocks.bytes_from(start)))
    }

    /// The flaws in the zlib streams that it has decoded.
    pub(crate) fn into_quirks(mut self) -> BTreeSet<ZlibQuirk> {
        std::mem::take(&mut self.blocks.quirks)
    }
}

impl Origin<'_> {
    fn blame(&self, error: Error) -> Error {
        match self {
            Origin::Entry(entry) => entry.blame(error),
            Origin::Names { file, member } => {
                member.iter().cloned().fold(error.in_file(file.as_deref()), Error::in_member)
            }
        }
    }
}

impl BufRead for Reader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.peek()?)
    }

    fn consume(&mut self, len: usize) {
        self.skip(len);
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.peek()?.read(buffer)?;
        self.skip(len);
        Ok(len)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(delta) => self.blocks.size().checked_add_signed(delta),
            SeekFrom::Current(delta) => self.position.checked_add_signed(delta),
        };
        self.position = position
            .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "seek out of range"))?;
        Ok(self.position)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("origin", &self.origin)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
