//! Writing the files' data in order, and noting where each went.

use std::io::{Read, Seek, Write};

use hapi_codec::{ChunkHeader, Codec, FileChecksum, PiecewiseEncoder};

use super::kept;
use super::output::Output;
use crate::layout::table_len;
use crate::{Entry, Method, Progress, Reader, Result, Version, WriteOptions};

/// How much of a large version 2 file is compressed at a time.
const PIECE_LEN: u64 = 1 << 20;

/// Where a file's data went, and in what form.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) offset: u32,
    /// The length of the data, with any size table.
    pub(super) len: u32,
    pub(super) method: Method,
    /// The version 2 checksum.
    pub(super) checksum: u32,
    /// Whether the data is that of an input archive, byte for byte.
    pub(super) is_copy: bool,
}

/// Something that is ready to be written.
pub(super) enum Encoded<'a> {
    /// All of a file's data.
    Whole { bytes: Vec<u8>, method: Method, checksum: u32, is_copy: bool },
    /// A large file that is to be stored as its plain bytes.
    Plain { file: Entry<'a>, is_copy: bool },
    /// A large member whose chunks have been checked, and are to be copied.
    Chunks(Entry<'a>),
    /// The next chunk of a large version 1 file.
    Chunk(Entry<'a>, Vec<u8>),
    /// A large version 2 file, which is one chunk and so is compressed as it is written.
    OneChunk(Entry<'a>, Codec),
}

pub(super) struct Sink<'o, W: Write> {
    output: &'o mut Output<W>,
    options: &'o WriteOptions,
    progress: &'o dyn Progress,
    pub(super) placements: Vec<Placement>,
    large: Option<LargeFile>,
}

/// A file whose chunks are arriving.
struct LargeFile {
    offset: u32,
    table: Vec<u8>,
    /// The length of the whole table and of the chunks so far.
    len: u64,
}

impl<'o, W: Write + Seek> Sink<'o, W> {
    pub(super) fn new(
        output: &'o mut Output<W>,
        options: &'o WriteOptions,
        progress: &'o dyn Progress,
    ) -> Sink<'o, W> {
        Sink { output, options, progress, placements: Vec::new(), large: None }
    }

    pub(super) fn write(&mut self, encoded: Encoded<'_>) -> Result<()> {
        let offset = self.output.position();
        let (method, checksum, is_copy) = match encoded {
            Encoded::Chunk(file, chunk) => return self.write_chunk(file, chunk),
            Encoded::Whole { mut bytes, method, checksum, is_copy } => {
                self.output.write(&mut bytes)?;
                (method, checksum, is_copy)
            }
            Encoded::Plain { file, is_copy } => {
                (Method::Stored, self.copy(file.open()?, self.progress)?, is_copy)
            }
            Encoded::OneChunk(file, codec) => match self.compress(file, codec)? {
                Some(checksum) => (self.options.method, checksum, false),
                None => {
                    self.output.seek(offset)?;
                    (Method::Stored, self.copy(file.open()?, &())?, false)
                }
            },
            Encoded::Chunks(file) => {
                self.copy(kept::open_stored(file)?, &())?;
                self.progress.advance(file.size());
                (file.method()?, file.extent().checksum.unwrap_or(0), true)
            }
        };
        self.place(offset, method, checksum, is_copy);
        Ok(())
    }

    /// Notes a file whose data runs from `offset` to the output's position.
    fn place(&mut self, offset: u32, method: Method, checksum: u32, is_copy: bool) {
        let len = self.output.position() - offset;
        self.placements.push(Placement { offset, len, method, checksum, is_copy });
    }

    fn write_chunk(&mut self, file: Entry<'_>, mut chunk: Vec<u8>) -> Result<()> {
        let table_len = table_len(file.size()) as usize;
        let mut large = match self.large.take() {
            Some(large) => large,
            None => {
                let offset = self.output.position();
                self.output.write_clear(&vec![0; table_len])?;
                LargeFile { offset, table: Vec::with_capacity(table_len), len: table_len as u64 }
            }
        };
        large.table.extend((chunk.len() as u32).to_le_bytes());
        large.len += chunk.len() as u64;
        // Writing stops at the file's own size, so that storing it instead covers all that was written.
        let shrinks = large.len < file.size();
        if shrinks {
            self.output.write(&mut chunk)?;
        }
        if large.table.len() < table_len {
            self.large = Some(large);
            return Ok(());
        }

        let end = self.output.position();
        self.output.seek(large.offset)?;
        if shrinks {
            self.output.write(&mut large.table)?;
            self.output.seek(end)?;
        } else {
            self.copy(file.open()?, &())?;
        }
        let method = if shrinks { self.options.method } else { Method::Stored };
        self.place(large.offset, method, 0, false);
        Ok(())
    }

    /// Writes `file` as one chunk, and returns its version 2 checksum. If that does not shrink it,
    /// it returns `None`, and has written less than the file's size.
    fn compress(&mut self, file: Entry<'_>, codec: Codec) -> Result<Option<u32>> {
        let (start, mut reader) = (self.output.position(), file.open()?);
        let mut encoder = PiecewiseEncoder::new(codec, self.options.effort, self.options.scramble);
        let (mut checksum, mut piece, mut len) = (FileChecksum::default(), Vec::new(), 0);
        let mut write_if_smaller = |output: &mut Output<W>, bytes: &mut [u8]| {
            len += bytes.len() as u64;
            (len < file.size()).then(|| output.write(bytes)).transpose().map(|done| done.is_some())
        };
        write_if_smaller(self.output, &mut [0; ChunkHeader::LEN])?;
        while reader.by_ref().take(PIECE_LEN).read_to_end(&mut piece)? > 0 {
            self.progress.proceed()?;
            checksum.update(&piece);
            write_if_smaller(self.output, &mut encoder.push(&piece))?;
            self.progress.advance(piece.len() as u64);
            piece.clear();
        }
        let (mut header, mut rest) = encoder.finish();
        if !write_if_smaller(self.output, &mut rest)? {
            return Ok(None);
        }
        let end = self.output.position();
        self.output.seek(start)?;
        self.output.write(&mut header)?;
        self.output.seek(end)?;
        Ok(Some(checksum.value()))
    }

    /// Streams `reader` into the output, reports its bytes to `counter`, and returns their version 2
    /// checksum.
    fn copy(&mut self, mut reader: Reader<'_>, counter: &dyn Progress) -> Result<u32> {
        let (mut checksum, mut buffer) = (FileChecksum::default(), Vec::new());
        while let Some(block) = reader.next_block()? {
            self.progress.proceed()?;
            if self.options.version == Version::V2 {
                checksum.update(block);
            }
            block.clone_into(&mut buffer);
            self.output.write(&mut buffer)?;
            counter.advance(block.len() as u64);
        }
        Ok(checksum.value())
    }
}
