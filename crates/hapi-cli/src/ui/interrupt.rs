//! Ctrl-C and SIGTERM, which end the process at once unless some work asks to stop in good order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::status::Status;

/// Whether a signal ends the process at once. Only the first one under a [`Shield`] does not.
static EXITS: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let exits = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM] {
        // Without handlers a signal just kills the job, and the next run clears up after it.
        _ = flag::register_conditional_shutdown(signal, Status::Failure as i32, Arc::clone(&exits))
            .and_then(|_| flag::register(signal, Arc::clone(&exits)))
            .and_then(|_| flag::register(signal, Arc::clone(&IS_INTERRUPTED)));
    }
    // Passing a limit on file size then fails the write, as a full disk does, instead of killing us.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    exits
});
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SHIELDS: AtomicUsize = AtomicUsize::new(0);

/// While one is up, the first signal only sets [`is_interrupted`]. Shields nest.
pub struct Shield(());

impl Shield {
    pub fn raise() -> Shield {
        if SHIELDS.fetch_add(1, Ordering::Relaxed) == 0 {
            IS_INTERRUPTED.store(false, Ordering::Relaxed);
            EXITS.store(false, Ordering::Relaxed);
        }
        Shield(())
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        if SHIELDS.fetch_sub(1, Ordering::Relaxed) == 1 {
            EXITS.store(true, Ordering::Relaxed);
        }
    }
}

/// Whether a signal came under the latest outermost [`Shield`].
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
