//! Writing the files' data in order, and noting where each went.

use std::io::{Seek, Write};

use hapi_codec::FileChecksum;

use super::kept;
use super::output::Output;
use crate::layout::table_len;
use crate::{Entry, Method, Progress, Reader, Result, Version, WriteOptions};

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
