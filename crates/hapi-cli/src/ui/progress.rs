use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use hapi_archive::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::status::Status;

/// Whether a signal ends the process at once. Only a running job's first signal does not.
static EXITS_ON_SIGNAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let exits = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM] {
        // Without handlers a signal just kills the job, and the next run clears up after it.
        _ = flag::register_conditional_shutdown(signal, Status::Failure as i32, Arc::clone(&exits))
            .and_then(|_| flag::register(signal, Arc::clone(&exits)));
    }
    exits
});

/// Long work: it shows a bar on a terminal, and Ctrl-C stops it in good order.
pub struct Job {
    bar: Option<ProgressBar>,
}

impl Job {
    pub fn new(verb: &'static str) -> Job {
        EXITS_ON_SIGNAL.store(false, Ordering::Relaxed);
        let bar = || {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left");
            let style = style.expect("the template is well formed");
            ProgressBar::new(0)
                .with_style(style)
                .with_message(verb)
                .with_finish(ProgressFinish::AndClear)
        };
        Job { bar: io::stderr().is_terminal().then(bar) }
    }
}

impl Progress for Job {
    fn start(&self, total_bytes: u64) {
        if let Some(bar) = &self.bar {
            bar.set_length(total_bytes);
            bar.reset();
        }
    }

    fn advance(&self, bytes: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(bytes);
        }
    }

    fn is_cancelled(&self) -> bool {
        EXITS_ON_SIGNAL.load(Ordering::Relaxed)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        EXITS_ON_SIGNAL.store(true, Ordering::Relaxed);
    }
}
