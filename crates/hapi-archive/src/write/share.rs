//! Finding identical files, so that they can share their data.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use foldhash::quality::RandomState;
use rayon::prelude::*;

use crate::{Entry, Progress, Result};

/// For each file, the index of the first that has the same bytes; its own if there is no earlier.
pub(super) fn originals(files: &[Entry<'_>], progress: &dyn Progress) -> Result<Vec<usize>> {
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
    let mut reader = file.open()?;
    while let Some(block) = reader.next_block()? {
        // Equal pieces give equal hashes, whether the file comes in one block or in many.
        block.chunks(crate::format::CHUNK_LEN as usize).for_each(|piece| hasher.write(piece));
    }
    Ok(hasher.finish())
}
