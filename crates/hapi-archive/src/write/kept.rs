//! Members of other archives whose stored bytes are copied, instead of being compressed again.
//!
//! Each is decoded once all the same, so that no damage is copied. One that has a zlib flaw, or
//! that is no smaller than its plain bytes, is written afresh.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use crate::layout::{Extent, Storage};
use crate::read::blocks::stored_len;
use crate::source::Handle;
use crate::tree::TreeId;
use crate::{Effort, Entry, Key, Method, Progress, Reader, Result, WriteOptions, verify};

/// A member up to this size is checked and copied in memory. A larger one is read twice.
pub(super) const LARGEST_IN_MEMORY: u64 = 1 << 20;

/// For each of `files`, whether it is already stored as `options` ask, and so may be copied.
pub(super) fn choose(files: &[Entry<'_>], options: &WriteOptions) -> Vec<bool> {
    let suits = |file: &Entry<'_>| {
        file.version() == Some(options.version)
            && file.size() > 0
            && (options.keep_methods || file.method().is_ok_and(|own| own == options.method))
    };
    let allows_copies = options.effort == Effort::Default && options.scramble;
    files.par_iter().map(|file| allows_copies && suits(file)).collect()
}

/// Decodes the large compressed files among those chosen, and unmarks any that is not fit to copy.
pub(super) fn check_large(
    files: &mut [(Entry<'_>, bool)],
    options: &WriteOptions,
    progress: &dyn Progress,
) -> Result<()> {
    let is_large = |file: &Entry<'_>| file.size() > LARGEST_IN_MEMORY && file.is_compressed();
    let mut large: Vec<_> =
        files.iter_mut().filter(|(file, is_kept)| *is_kept && is_large(file)).collect();
    let entries: Vec<Entry<'_>> = large.iter().map(|(file, _)| *file).collect();
    let found = verify(&entries, &options.limits, progress)?;
    if let Some((_, error)) = found.damaged.into_iter().next() {
        return Err(error);
    }
    let flawed: HashSet<_> = found.quirks.iter().map(|(file, _)| file.identity()).collect();
    for (file, is_kept) in &mut large {
        *is_kept = !flawed.contains(&file.identity())
            && copyable_len(&mut file.handle(false)?, file.extent()).is_some();
    }
    Ok(())
}

/// The stored bytes of a large member, without the cipher.
pub(super) fn open_stored(file: Entry<'_>) -> Result<Reader<'_>> {
    let (mut handle, extent) = (file.handle(false)?, file.extent());
    let size = stored_len(&mut handle, extent).map_err(|error| file.blame(error))?;
    Reader::over(file, handle, Extent { size, storage: Storage::Plain, checksum: None, ..extent })
}

fn copyable_len(handle: &mut Handle, extent: Extent) -> Option<u64> {
    let len = stored_len(handle, extent).ok()?;
    let is_worth_it = extent.storage == Storage::Plain || len < extent.size;
    (is_worth_it && extent.offset + len <= handle.len()).then_some(len)
}

/// Reads the stored bytes of small members. Most follow each other, so it keeps their archive open.
#[derive(Default)]
pub(super) struct Fetcher(Option<(TreeId, Handle)>);

impl Fetcher {
    /// The bytes without the cipher, unless they cannot be copied. Decoding will then name any fault.
    pub(super) fn fetch(&mut self, file: Entry<'_>) -> Option<Vec<u8>> {
        let handle = match &mut self.0 {
            Some((tree, handle)) if *tree == file.tree().id => handle,
            open => &mut open.insert((file.tree().id, file.handle(false).ok()?.reading_ahead())).1,
        };
        let (extent, mut bytes) = (file.extent(), Vec::new());
        let len = copyable_len(handle, extent)?;
        extent.key.at(extent.offset).apply(handle.copy(extent.offset, len, &mut bytes).ok()?);
        Some(bytes)
    }
}

/// Gives back fetched bytes, with their method, if they decode without a flaw.
pub(super) fn check(file: Entry<'_>, bytes: Vec<u8>) -> Option<(Vec<u8>, Method)> {
    let (bytes, extent) = (Arc::new(bytes), Extent { key: Key::NONE, offset: 0, ..file.extent() });
    let method = extent.method(&mut Handle::Bytes(bytes.clone())).ok()?;
    let mut reader = Reader::over(file, Handle::Bytes(bytes.clone()), extent).ok()?;
    while reader.next_block().ok()?.is_some() {}
    let is_flawless = reader.into_quirks().is_empty();
    Some((Arc::into_inner(bytes).filter(|_| is_flawless)?, method))
}
