use crate::{ErrorKind, Result};

/// Follows a long job, and can stop it. Jobs call it from many threads. `&()` does nothing.
pub trait Progress: Sync {
    /// A pass over this many decoded bytes begins.
    fn start(&self, _total_bytes: u64) {}

    /// This many more bytes are done.
    fn advance(&self, _bytes: u64) {}

    /// Whether to stop, remove what is unfinished, and fail with [`ErrorKind::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

pub(crate) fn proceed(progress: &dyn Progress) -> Result<()> {
    if progress.is_cancelled() { Err(ErrorKind::Cancelled.into()) } else { Ok(()) }
}
