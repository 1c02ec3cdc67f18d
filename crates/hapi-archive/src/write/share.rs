//! Finding identical files, so that they can share their data.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use foldhash::quality::RandomState;
use rayon::prelude::*;

use crate::layout::CHUNK_LEN;
use crate::{Entry, Progress, Result};

/// For each file, the index of the first whose data it can use; its own if there is no earlier.
///
/// A member that `is_kept` is not decoded for this, so it shares only what it shared in its archive.
pub(super) fn originals(
    files: &[Entry<'_>],
    is_kept: &[bool],
    progress: &dyn Progress,
) -> Result<Vec<usize>> {
    let (kept, fresh): (Vec<usize>, Vec<usize>) =
        (0..files.len()).partition(|&index| is_kept[index]);
    let mut originals = vec![0; files.len()];
    let mut first_at_place = HashMap::default();
    for index in kept {
        let place = (files[index].tree().id, files[index].extent());
        originals[index] = *first_at_place.entry(place).or_insert(index);
    }
    let fresh_files: Vec<Entry<'_>> = fresh.iter().map(|&index| files[index]).collect();
    for (&index, original) in fresh.iter().zip(by_contents(&fresh_files, progress)?) {
        originals[index] = fresh[original];
    }
    Ok(originals)
}

/// For each file, the index of the first that has the same bytes.
fn by_contents(files: &[Entry<'_>], progress: &dyn Progress) -> Result<Vec<usize>> {
    let mut files_of_size = HashMap::<u64, usize>::default();
    for file in files {
        *files_of_size.entry(file.size()).or_default() += 1;
    }
    let state = RandomState::default();
    let hash_if_needed = |file: &Entry<'_>| {
        progress.proceed()?;
        (file.size() > 0 && files_of_size[&file.size()] > 1).then(|| hash(file, &state)).transpose()
    };
    let hashes: Vec<Option<u64>> = files.par_iter().map(hash_if_needed).collect::<Result<_>>()?;

    let mut first_with_hash = HashMap::default();
    let likely = |(index, hash): (usize, Option<u64>)| {
        hash.map_or(index, |hash| *first_with_hash.entry(hash).or_insert(index))
    };
    let likely_originals: Vec<usize> = hashes.into_iter().enumerate().map(likely).collect();

    // A hash only suggests; the bytes decide.
    let confirm = |(index, original): (usize, usize)| {
        progress.proceed()?;
        Ok(if original != index && files[index].has_same_bytes(&files[original])? {
            original
        } else {
            index
        })
    };
    likely_originals.into_par_iter().enumerate().map(confirm).collect()
}

fn hash(file: &Entry<'_>, state: &RandomState) -> Result<u64> {
    let mut hasher = state.build_hasher();
    let (mut reader, mut piece) = (file.open()?, Vec::new());
    // The hash depends on how the bytes are cut, so every file is cut alike.
    loop {
        let block = reader.peek()?;
        let len = block.len().min(CHUNK_LEN as usize - piece.len());
        if piece.is_empty() && len == CHUNK_LEN as usize {
            hasher.write(&block[..len]);
        } else if len > 0 {
            piece.extend_from_slice(&block[..len]);
        } else if piece.is_empty() {
            break;
        } else {
            hasher.write(&piece);
            piece.clear();
        }
        reader.skip(len);
    }
    Ok(hasher.finish())
}
