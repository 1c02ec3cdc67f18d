//! Spreading the decoding of many files, or of one large one, over all cores.

use std::collections::BTreeSet;

use hapi_codec::ZlibQuirk;
use rayon::prelude::*;

use crate::layout::CHUNK_LEN;
use crate::tree::Layout;
use crate::{Entry, Limit, Limits, Progress, Reader, Result};

/// How much of a large file one thread takes at a time.
const PIECE_LEN: u64 = 8 * CHUNK_LEN;
/// A file is worth all the threads if it is more than this fraction of one thread's share.
const SHARE_FRACTION: u64 = 16;
/// A task cannot be split once it has started, so a long one would leave other threads idle.
const FILES_PER_TASK: usize = 16;

/// One file's share of a job.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) entry: Entry<'a>,
    is_alone: bool,
    progress: &'a dyn Progress,
}

/// Runs `work` on each of `files`, and returns the results in their order.
///
/// Small files run side by side. Large ones then run one at a time, each on all the threads.
pub(crate) fn map_files<'a, T: Send>(
    files: &[Entry<'a>],
    progress: &'a dyn Progress,
    work: impl Fn(usize, Task<'a>) -> T + Sync,
) -> Vec<T> {
    let total: u64 = files.iter().map(Entry::size).sum();
    progress.start(total);
    let large = (total / (rayon::current_num_threads() as u64 * SHARE_FRACTION)).max(2 * PIECE_LEN);
    let runs_alone =
        |entry: &Entry<'_>| entry.record().layout == Layout::Chunked && entry.size() > large;
    let run =
        |index: usize, is_alone| work(index, Task { entry: files[index], is_alone, progress });

    let tasks = files.par_iter().enumerate().with_max_len(FILES_PER_TASK);
    let results: Vec<Option<T>> =
        tasks.map(|(index, entry)| (!runs_alone(entry)).then(|| run(index, false))).collect();
    results
        .into_iter()
        .enumerate()
        .map(|(index, result)| result.unwrap_or_else(|| run(index, true)))
        .collect()
}

/// Refuses a job that is too large before any of it is done.
pub(crate) fn check_total(files: &[Entry<'_>], limits: &Limits) -> Result<u64> {
    let total = files.iter().map(Entry::size).sum();
    limits.check(Limit::TotalSize, total).map(|()| total)
}

impl<'a> Task<'a> {
    /// A task outside any job.
    pub(crate) fn new(entry: Entry<'a>) -> Task<'a> {
        Task { entry, is_alone: false, progress: &() }
    }

    /// The same task, for a second pass whose bytes do not count as progress.
    pub(crate) fn silently(self) -> Task<'a> {
        Task { progress: &(), ..self }
    }

    /// Hands each decoded block and its offset to `visit`, and returns the quirks met.
    ///
    /// The blocks of a large version 1 member come from several threads, in any order. They may
    /// come from a mapping, so a caller that keeps them has to call [`Entry::ensure_unchanged`].
    pub(crate) fn for_each_block(
        &self,
        visit: impl Fn(u64, &[u8]) -> Result<()> + Sync,
    ) -> Result<BTreeSet<ZlibQuirk>> {
        let run = |mut reader: Reader<'_>, mut position: u64, end: u64| {
            while position < end {
                self.progress.proceed()?;
                let Some(block) = reader.next_block()? else { break };
                visit(position, block)?;
                position += block.len() as u64;
                self.progress.advance(block.len() as u64);
            }
            Ok(reader.into_quirks())
        };

        self.progress.proceed()?;
        let (reader, size) = (Reader::new(self.entry, true)?, self.entry.size());
        if !self.is_alone {
            return run(reader, 0, size);
        }
        let pieces = (0..size.div_ceil(PIECE_LEN) as usize).into_par_iter().with_max_len(1);
        let starts = pieces.map(|piece| piece as u64 * PIECE_LEN);
        starts
            .map(|start| run(reader.fork(self.entry, start)?, start, start + PIECE_LEN))
            .try_reduce(BTreeSet::new, |a, b| Ok(&a | &b))
    }
}
