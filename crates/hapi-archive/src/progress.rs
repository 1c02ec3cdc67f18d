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

    /// Fails with [`ErrorKind::Cancelled`] if [`is_cancelled`](Self::is_cancelled). Jobs call this.
    fn proceed(&self) -> Result<()> {
        if self.is_cancelled() { Err(ErrorKind::Cancelled.into()) } else { Ok(()) }
    }
}

impl Progress for () {}
