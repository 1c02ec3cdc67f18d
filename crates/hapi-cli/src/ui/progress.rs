use std::io::{self, IsTerminal};

use hapi_archive::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Shield, is_interrupted};

/// Long work: it shows a bar on a terminal, and Ctrl-C stops it in good order.
pub struct Job {
    bar: Option<ProgressBar>,
    _shield: Shield,
}

impl Job {
    pub fn new(verb: &'static str) -> Job {
        let bar = || {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left");
            let style = style.expect("the template is well formed");
            ProgressBar::new(0)
                .with_style(style)
                .with_message(verb)
                .with_finish(ProgressFinish::AndClear)
        };
        Job { bar: io::stderr().is_terminal().then(bar), _shield: Shield::raise() }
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
        is_interrupted()
    }
}
