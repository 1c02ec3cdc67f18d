use hapi_archive::{Entry, Error, Limit, Limits, Progress};
use rayon::prelude::*;

use crate::Result;

/// For each pair, whether it holds the same bytes, or why that cannot be told. Only files of equal
/// size are decoded, on all cores.
pub(super) fn compare(
    pairs: &[(Entry<'_>, Entry<'_>)],
    limits: &Limits,
    progress: &dyn Progress,
) -> Result<Vec<Result<bool, Error>>> {
    let cost = |(a, b): &(Entry<'_>, Entry<'_>)| if a.size() == b.size() { a.size() } else { 0 };
    let total = pairs.iter().map(cost).sum();
    limits.check(Limit::TotalSize, total)?;
    progress.start(total);
    let outcome = |pair: &(Entry<'_>, Entry<'_>)| {
        progress.proceed()?;
        let is_same = pair.0.has_same_bytes(&pair.1);
        progress.advance(cost(pair));
        Ok(is_same)
    };
    pairs.par_iter().with_max_len(16).map(outcome).collect()
}
