//! Compressing the files on all cores and writing them in order, a batch at a time.

use std::cell::RefCell;
use std::io::{Read, Seek, Write};

use hapi_codec::{Encoder, FileChecksum};
use rayon::prelude::*;

use super::output::Output;
use crate::format::{CHUNK_LEN, push_words};
use crate::{Entry, Method, Progress, Reader, Result, Version, WriteOptions, verify};

/// Three batches are in memory at once: one read, one being compressed, and one being written.
const BATCH_LEN: u64 = 6 << 20;
/// What a job counts for in a batch, besides its data.
const JOB_OVERHEAD: u64 = 512;

/// Where a file's data went.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) offset: u32,
    /// The length of the table and chunks, or 0 if the file is stored.
    pub(super) compressed_len: u32,
    pub(super) checksum: u32,
}

enum Job<'a> {
    /// A file that makes one chunk.
    Whole(Entry<'a>),
    /// A large file that is not to be compressed.
    Copy(Entry<'a>),
    /// The next chunk of a large version 1 file.
    Chunk(Entry<'a>, Vec<u8>),
}

enum Encoded<'a> {
    Whole { bytes: Vec<u8>, is_compressed: bool, checksum: u32 },
    Copy(Entry<'a>),
    Chunk(Entry<'a>, Vec<u8>),
}

/// Writes the data of `files` in their order.
pub(super) fn write<W: Write + Seek + Send>(
    files: &[Entry<'_>],
    output: &mut Output<W>,
    options: &WriteOptions,
    progress: &dyn Progress,
) -> Result<Vec<Placement>> {
    refuse_wrong_checksums(files, options, progress)?;
    progress.start(files.iter().map(Entry::size).sum());
    let mut jobs = Jobs { files: files.iter(), large: None, options };
    let mut sink =
        Sink { output, progress, placements: Vec::with_capacity(files.len()), large: None };
    let (mut batch, mut finished) = (jobs.next_batch()?, Vec::new());
    while !batch.is_empty() {
        let (next_batch, encoded) = rayon::join(
            || sink.write_all(finished).and_then(|()| jobs.next_batch()),
            || {
                batch
                    .into_par_iter()
                    .with_max_len(4)
                    .map(|job| job.encode(options, progress))
                    .collect::<Result<_>>()
            },
        );
        (batch, finished) = (next_batch?, encoded?);
    }
    sink.write_all(finished)?;
    Ok(sink.placements)
}

/// A fresh checksum over damaged bytes would hide the damage for good.
fn refuse_wrong_checksums(
    files: &[Entry<'_>],
    options: &WriteOptions,
    progress: &dyn Progress,
) -> Result<()> {
    let summed: Vec<Entry<'_>> =
        files.iter().copied().filter(|file| file.details().is_some()).collect();
    let damaged = verify(&summed, &options.limits, progress)?.damaged;
    damaged.into_iter().next().map_or(Ok(()), |(_, error)| Err(error))
}

struct Jobs<'f, 'a> {
    files: std::slice::Iter<'f, Entry<'a>>,
    /// The file that is being cut into chunks.
    large: Option<(Entry<'a>, Reader<'a>)>,
    options: &'f WriteOptions,
}

impl<'a> Jobs<'_, 'a> {
    fn next_batch(&mut self) -> Result<Vec<Job<'a>>> {
        let (mut batch, mut len) = (Vec::new(), 0);
        while len < BATCH_LEN
            && let Some(job) = self.next_job()?
        {
            len += JOB_OVERHEAD + if let Job::Whole(file) = job { file.size() } else { CHUNK_LEN };
            batch.push(job);
        }
        Ok(batch)
    }

    fn next_job(&mut self) -> Result<Option<Job<'a>>> {
        loop {
            if let Some((file, reader)) = &mut self.large {
                let mut data = Vec::with_capacity(CHUNK_LEN as usize);
                if reader.take(CHUNK_LEN).read_to_end(&mut data)? > 0 {
                    return Ok(Some(Job::Chunk(*file, data)));
                }
                self.large = None;
            }
            match self.files.next().copied() {
                None => return Ok(None),
                Some(file) if file.size() <= CHUNK_LEN => return Ok(Some(Job::Whole(file))),
                Some(file) if self.options.method == Method::Stored => {
                    return Ok(Some(Job::Copy(file)));
                }
                Some(file) if self.options.version == Version::V2 => {
                    return Ok(Some(Job::Whole(file)));
                }
                Some(file) => self.large = Some((file, file.open()?)),
            }
        }
    }
}

impl<'a> Job<'a> {
    fn encode(self, options: &WriteOptions, progress: &dyn Progress) -> Result<Encoded<'a>> {
        progress.proceed()?;
        Ok(match self {
            Job::Copy(file) => Encoded::Copy(file),
            Job::Chunk(file, data) => {
                progress.advance(data.len() as u64);
                Encoded::Chunk(file, encode_chunk(&data, options, 0))
            }
            Job::Whole(file) => {
                let data = file.read()?;
                let mut checksum = FileChecksum::default();
                let compressed = match options.version {
                    Version::V1 => {
                        let mut bytes = encode_chunk(&data, options, size_of::<u32>());
                        let (table, chunk) = bytes.split_at_mut(size_of::<u32>());
                        table.copy_from_slice(&(chunk.len() as u32).to_le_bytes());
                        bytes
                    }
                    Version::V2 => {
                        checksum.update(&data);
                        encode_chunk(&data, options, 0)
                    }
                };
                progress.advance(data.len() as u64);
                let is_compressed =
                    options.method != Method::Stored && compressed.len() < data.len();
                Encoded::Whole {
                    bytes: if is_compressed { compressed } else { data },
                    is_compressed,
                    checksum: checksum.value(),
                }
            }
        })
    }
}

/// `data` as one chunk, behind `reserved` zeros. With no codec, the zeros alone.
pub(super) fn encode_chunk(data: &[u8], options: &WriteOptions, reserved: usize) -> Vec<u8> {
    thread_local! {
        static ENCODER: RefCell<Encoder> = RefCell::default();
    }
    let mut bytes = vec![0; reserved];
    if let Some(codec) = options.method.codec() {
        ENCODER.with_borrow_mut(|encoder| {
            encoder.encode(data, codec, options.effort, options.scramble, &mut bytes)
        });
    }
    bytes
}

struct Sink<'o, W: Write> {
    output: &'o mut Output<W>,
    progress: &'o dyn Progress,
    placements: Vec<Placement>,
    large: Option<LargeFile>,
}

/// A file whose chunks are arriving.
struct LargeFile {
    offset: u32,
    table: Vec<u8>,
    /// The length of the whole table and of the chunks so far.
    len: u64,
}

impl<W: Write + Seek> Sink<'_, W> {
    fn write_all(&mut self, batch: Vec<Encoded<'_>>) -> Result<()> {
        batch.into_iter().try_for_each(|encoded| match encoded {
            Encoded::Copy(file) => self.copy(file, self.progress),
            Encoded::Chunk(file, chunk) => self.write_chunk(file, chunk),
            Encoded::Whole { mut bytes, is_compressed, checksum } => {
                let compressed_len = if is_compressed { bytes.len() as u32 } else { 0 };
                self.placements.push(Placement {
                    offset: self.output.position(),
                    compressed_len,
                    checksum,
                });
                self.output.write(&mut bytes)
            }
        })
    }

    fn write_chunk(&mut self, file: Entry<'_>, mut chunk: Vec<u8>) -> Result<()> {
        let table_len = file.size().div_ceil(CHUNK_LEN) as usize * size_of::<u32>();
        let mut large = match self.large.take() {
            Some(large) => large,
            None => {
                let offset = self.output.position();
                self.output.write_clear(&vec![0; table_len])?;
                LargeFile { offset, table: Vec::with_capacity(table_len), len: table_len as u64 }
            }
        };
        push_words(&mut large.table, [chunk.len() as u32]);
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
        if !shrinks {
            return self.copy(file, &());
        }
        self.placements.push(Placement {
            offset: large.offset,
            compressed_len: large.len as u32,
            checksum: 0,
        });
        self.output.write(&mut large.table)?;
        self.output.seek(end)
    }

    /// Streams `file` as it is, reporting its bytes to `counter`.
    fn copy(&mut self, file: Entry<'_>, counter: &dyn Progress) -> Result<()> {
        let (offset, mut checksum) = (self.output.position(), FileChecksum::default());
        let (mut reader, mut buffer) = (file.open()?, Vec::new());
        while let Some(block) = reader.next_block()? {
            self.progress.proceed()?;
            checksum.update(block);
            block.clone_into(&mut buffer);
            self.output.write(&mut buffer)?;
            counter.advance(block.len() as u64);
        }
        self.placements.push(Placement { offset, compressed_len: 0, checksum: checksum.value() });
        Ok(())
    }
}
