//! Output that nobody reads any more, as after `| head`.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// Passes on the result of a write, except that a closed pipe is no failure. The command then still
/// does its work, and its exit code still tells how that went.
pub fn delivered(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_UNREAD.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written,
    }
}

/// Whether results have met a closed pipe.
pub fn is_unread() -> bool {
    IS_UNREAD.load(Ordering::Relaxed)
}
