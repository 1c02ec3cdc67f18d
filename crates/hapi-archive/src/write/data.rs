//! Compressing the files on all cores and writing them in order, a batch at a time.

use std::io::{Read, Seek, Write};

use hapi_codec::FileChecksum;
use rayon::prelude::*;

use super::chunk::encode_chunk;
use super::kept::{self, Fetcher, LARGEST_IN_MEMORY};
use super::output::Output;
use super::sink::{Encoded, Placement, Sink};
use crate::layout::{CHUNK_LEN, table_len};
use crate::{Entry, Method, Progress, Reader, Result, Version, WriteOptions};

/// Three batches are in memory at once: one read, one being compressed, and one being written.
const BATCH_LEN: u64 = 6 << 20;
/// What a job counts for in a batch, besides its data.
const JOB_OVERHEAD: u64 = 512;

enum Job<'a> {
    /// A file that is read and compressed in one piece.
    Whole(Entry<'a>),
    /// The next chunk of a large version 1 file.
    Chunk(Entry<'a>, Vec<u8>),
    /// The stored bytes of a small member, which are copied if they prove sound.
    Check(Entry<'a>, Vec<u8>),
    /// A large file that the sink streams by itself.
    Ready(Encoded<'a>),
}

/// Writes the data of `files` in their order. Each comes with whether its stored bytes are kept.
pub(super) fn write<W: Write + Seek + Send>(
    files: &[(Entry<'_>, bool)],
    output: &mut Output<W>,
    options: &WriteOptions,
    progress: &dyn Progress,
) -> Result<Vec<Placement>> {
    progress.start(files.iter().map(|(file, _)| file.size()).sum());
    let mut jobs = Jobs { files: files.iter(), large: None, fetcher: Fetcher::default(), options };
    let mut sink = Sink::new(output, options, progress);
    let mut write_all =
        |batch: Vec<Encoded<'_>>| batch.into_iter().try_for_each(|job| sink.write(job));
    let (mut batch, mut finished) = (jobs.next_batch()?, Vec::new());
    while !batch.is_empty() {
        let (next_batch, encoded) = rayon::join(
            || write_all(finished).and_then(|()| jobs.next_batch()),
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
    write_all(finished)?;
    Ok(sink.placements)
}

struct Jobs<'f, 'a> {
    files: std::slice::Iter<'f, (Entry<'a>, bool)>,
    /// The file that is being cut into chunks.
    large: Option<(Entry<'a>, Reader<'a>)>,
    fetcher: Fetcher,
    options: &'f WriteOptions,
}

impl<'a> Jobs<'_, 'a> {
    fn next_batch(&mut self) -> Result<Vec<Job<'a>>> {
        let (mut batch, mut len) = (Vec::new(), 0);
        while len < BATCH_LEN
            && let Some(job) = self.next_job()?
        {
            len += JOB_OVERHEAD
                + match &job {
                    Job::Whole(file) | Job::Check(file, _) => file.size(),
                    Job::Chunk(..) | Job::Ready(_) => CHUNK_LEN,
                };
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
            let Some(&(file, is_kept)) = self.files.next() else { return Ok(None) };
            if is_kept
                && file.size() <= LARGEST_IN_MEMORY
                && let Some(bytes) = self.fetcher.fetch(file)
            {
                return Ok(Some(Job::Check(file, bytes)));
            }
            let is_copy = is_kept && file.size() > LARGEST_IN_MEMORY;
            return Ok(Some(match self.options {
                _ if is_copy && file.is_compressed() => Job::Ready(Encoded::Chunks(file)),
                _ if file.size() <= CHUNK_LEN => Job::Whole(file),
                options if is_copy || options.method == Method::Stored => {
                    Job::Ready(Encoded::Plain { file, is_copy })
                }
                options if options.version == Version::V2 => match options.method.codec() {
                    Some(codec) if file.size() > BATCH_LEN => {
                        Job::Ready(Encoded::OneChunk(file, codec))
                    }
                    _ => Job::Whole(file),
                },
                _ => {
                    self.large = Some((file, file.open()?));
                    continue;
                }
            }));
        }
    }
}

impl<'a> Job<'a> {
    fn encode(self, options: &WriteOptions, progress: &dyn Progress) -> Result<Encoded<'a>> {
        progress.proceed()?;
        let (len, encoded) = match self {
            Job::Ready(encoded) => (0, encoded),
            Job::Chunk(file, data) => {
                (data.len() as u64, Encoded::Chunk(file, encode_chunk(&data, options, Vec::new())))
            }
            Job::Whole(file) => (file.size(), encode_whole(file.read()?, options)),
            Job::Check(file, bytes) => {
                let Some((bytes, method)) = kept::check(file, bytes) else {
                    return Job::Whole(file).encode(options, progress);
                };
                let checksum = file.extent().checksum.unwrap_or(0);
                (file.size(), Encoded::Whole { bytes, method, checksum, is_copy: true })
            }
        };
        progress.advance(len);
        Ok(encoded)
    }
}

/// A whole file as it is stored: compressed if that shrinks it.
fn encode_whole(data: Vec<u8>, options: &WriteOptions) -> Encoded<'static> {
    let mut checksum = FileChecksum::default();
    let compressed = match options.version {
        Version::V1 => {
            let mut bytes = vec![0; table_len(data.len() as u64) as usize];
            for (index, piece) in data.chunks(CHUNK_LEN as usize).enumerate() {
                let start = bytes.len();
                bytes = encode_chunk(piece, options, bytes);
                let len = (bytes.len() - start) as u32;
                bytes.as_chunks_mut().0[index] = len.to_le_bytes();
            }
            bytes
        }
        Version::V2 => {
            checksum.update(&data);
            encode_chunk(&data, options, Vec::new())
        }
    };
    let shrinks = options.method != Method::Stored && compressed.len() < data.len();
    let (bytes, method) =
        if shrinks { (compressed, options.method) } else { (data, Method::Stored) };
    Encoded::Whole { bytes, method, checksum: checksum.value(), is_copy: false }
}
