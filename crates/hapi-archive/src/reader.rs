//! Streaming a member one block at a time. Every way of reading goes through here.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use hapi_codec::{ChunkHeader, Decoder, Key, ZlibQuirk};

use crate::format::CHUNK_LEN;
use crate::source::Handle;
use crate::tree::{Backing, Layout};
use crate::{Damage, Entry, ErrorKind, Limit, Method, Result};

/// The decoded bytes of one file. Seeking is free; a read decodes the chunk that it lands in.
///
/// Its I/O errors wrap an [`Error`](crate::Error), which `Error::from` gets back.
pub struct Reader<'a> {
    entry: Entry<'a>,
    handle: Handle<'a>,
    key: Key,
    /// Where each chunk starts in the archive, then where the last ends. `None` if stored.
    chunk_offsets: Option<Arc<[u64]>>,
    block_len: u64,
    position: u64,
    /// The part of the file that `buffers.decoded` holds, and from which offset on.
    loaded: Range<u64>,
    loaded_at: usize,
    buffers: Buffers,
    pub(crate) quirks: BTreeSet<ZlibQuirk>,
}

#[derive(Default)]
struct Buffers {
    decoder: Decoder,
    stored: Vec<u8>,
    decoded: Vec<u8>,
}

thread_local! {
    /// Most members are small, and making buffers would cost more than decoding them.
    static SPARE_BUFFERS: Cell<Buffers> = Cell::default();
}

impl<'a> Reader<'a> {
    pub(crate) fn new(entry: Entry<'a>) -> Result<Reader<'a>> {
        let mut reader = Reader::unlocated(entry)?;
        reader.locate_chunks().map_err(|error| entry.blame(error))?;
        Ok(reader)
    }

    /// Another reader of the same file, without reading its size table again.
    pub(crate) fn fork(&self) -> Result<Reader<'a>> {
        let mut reader = Reader::unlocated(self.entry)?;
        reader.chunk_offsets.clone_from(&self.chunk_offsets);
        reader.block_len = self.block_len;
        Ok(reader)
    }

    fn unlocated(entry: Entry<'a>) -> Result<Reader<'a>> {
        let (handle, key) = match (&entry.tree().backing, entry.own_host_file()) {
            (_, Some(file)) => (file.open(), Key::NONE),
            (Backing::Archive { source, key, .. }, _) if entry.is_file() => (source.open(), *key),
            _ => (Err(ErrorKind::NotAFile.into()), Key::NONE),
        };
        Ok(Reader {
            entry,
            handle: handle.map_err(|error| entry.blame(error))?,
            key,
            chunk_offsets: None,
            block_len: CHUNK_LEN,
            position: 0,
            loaded: 0..0,
            loaded_at: 0,
            buffers: SPARE_BUFFERS.try_with(Cell::take).unwrap_or_default(),
            quirks: BTreeSet::new(),
        })
    }

    fn locate_chunks(&mut self) -> Result<()> {
        let (start, size) = (self.entry.offset(), self.entry.size());
        let table_len = table_len(self.entry);
        if table_len > 0 {
            let table = self.handle.copy(start, table_len, &mut self.buffers.stored)?;
            self.key.at(start).apply(table);
            let lengths = table.as_chunks().0.iter().map(|len| u64::from(u32::from_le_bytes(*len)));
            let mut offset = start;
            let offsets = std::iter::once(table_len).chain(lengths).map(|len| {
                offset += len;
                offset
            });
            self.chunk_offsets = Some(offsets.collect());
        } else if let Some(details) = self.entry.details().filter(|details| details.stored_len != 0)
        {
            self.entry.tree().limits.check(Limit::MemberSize, size)?;
            self.chunk_offsets = Some(Arc::new([start, start + u64::from(details.stored_len)]));
            self.block_len = size;
        }
        Ok(())
    }

    /// The bytes from the position to the end of their block; none at the end of the file.
    pub(crate) fn peek(&mut self) -> Result<&[u8]> {
        if self.position >= self.entry.size() {
            return Ok(&[]);
        }
        if !self.loaded.contains(&self.position) {
            self.load(self.position / self.block_len).map_err(|error| self.entry.blame(error))?;
        }
        Ok(self.loaded_from(self.position))
    }

    pub(crate) fn skip(&mut self, len: usize) {
        self.position += len as u64;
    }

    pub(crate) fn set_position(&mut self, position: u64) {
        self.position = position;
    }

    /// Takes what [`peek`](Self::peek) gives.
    pub(crate) fn next_block(&mut self) -> Result<Option<&[u8]>> {
        let (start, len) = (self.position, self.peek()?.len());
        self.skip(len);
        Ok((len > 0).then(|| self.loaded_from(start)))
    }

    /// The method in the header of a compressed file's first chunk.
    ///
    /// The size table is passed over: a listing would read a long one for each entry that shares it.
    pub(crate) fn method_of(entry: Entry<'a>) -> Result<Method> {
        let mut reader = Reader::unlocated(entry)?;
        let start = entry.offset() + table_len(entry);
        let header = reader
            .handle
            .read(start, ChunkHeader::LEN as u64, &mut reader.buffers.stored)
            .and_then(|bytes| {
                Ok(ChunkHeader::parse(bytes, reader.key.at(start))
                    .map_err(|cause| Damage::Chunk { number: 1, cause })?)
            });
        Ok(header.map_err(|error| entry.blame(error))?.codec.into())
    }

    /// Where the file's data ends in the archive.
    pub(crate) fn stored_end(&self) -> u64 {
        let last = self.chunk_offsets.as_deref().and_then(<[u64]>::last);
        last.copied().unwrap_or(self.entry.offset() + self.entry.size())
    }

    fn loaded_from(&self, position: u64) -> &[u8] {
        &self.buffers.decoded[self.loaded_at..][(position - self.loaded.start) as usize
            ..(self.loaded.end - self.loaded.start) as usize]
    }

    fn load(&mut self, block: u64) -> Result<()> {
        let start = block * self.block_len;
        let len = self.block_len.min(self.entry.size() - start);
        self.loaded = 0..0;
        match self.chunk_offsets.as_deref() {
            Some(offsets) => {
                self.decode(block + 1, offsets[block as usize]..offsets[block as usize + 1], len)?
            }
            None => {
                let offset = self.entry.offset() + start;
                self.key.at(offset).apply(self.handle.copy(
                    offset,
                    len,
                    &mut self.buffers.decoded,
                )?);
            }
        }
        self.loaded = start..start + len;
        Ok(())
    }

    /// Decodes the chunk at `stored`, which has to yield `len` bytes of the file.
    fn decode(&mut self, number: u64, stored: Range<u64>, len: u64) -> Result<()> {
        let archive_len = self.handle.len();
        // Many entries can share one chunk, so its cost has to follow the size of its data.
        let longest = 2 * (self.block_len + CHUNK_LEN);
        let readable = stored.end.min(archive_len).saturating_sub(stored.start).min(longest);
        let damage = |cause| match cause {
            hapi_codec::Error::Truncated { .. } if stored.end > archive_len => {
                Damage::CutShort { end: stored.end, len: archive_len }
            }
            cause => Damage::Chunk { number, cause },
        };

        let chunk = self.handle.read(stored.start, readable, &mut self.buffers.stored)?;
        let cipher = self.key.at(stored.start);
        let header = ChunkHeader::parse(chunk, cipher).map_err(damage)?;
        let found = header.decoded_len.into();
        if !(len..=self.block_len).contains(&found) {
            return Err(Damage::ChunkLength { number, expected: len, found }.into());
        }
        if readable == longest && u64::from(header.payload_len) > longest - ChunkHeader::LEN as u64
        {
            return Err(Damage::OversizedPayload { number, len: header.payload_len }.into());
        }
        let decoded = self
            .buffers
            .decoder
            .decode(chunk, cipher, &mut self.buffers.decoded)
            .map_err(damage)?;
        self.quirks.extend(decoded.quirk);
        self.loaded_at = decoded.range.start;
        Ok(())
    }
}

/// The length of the size table in front of a file's chunks, or 0 if it has none.
fn table_len(entry: Entry<'_>) -> u64 {
    let has_table = entry.record().layout == Layout::Chunked;
    if has_table { entry.size().div_ceil(CHUNK_LEN) * 4 } else { 0 }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        const LARGEST_KEPT: u64 = 4 << 20;
        if self.block_len <= LARGEST_KEPT {
            // This fails only while the thread ends, when the buffers are of no more use.
            _ = SPARE_BUFFERS.try_with(|spare| spare.set(std::mem::take(&mut self.buffers)));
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
            SeekFrom::End(delta) => self.entry.size().checked_add_signed(delta),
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
            .field("entry", &self.entry)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
