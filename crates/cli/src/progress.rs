//! A bar on standard error, if that is a terminal and the work is long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const LONG_WORK: Duration = Duration::from_secs(1);

pub struct Progress {
    started: Instant,
    total_bytes: u64,
    done_bytes: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total_bytes: u64) -> Self {
        Self {
            started: Instant::now(),
            total_bytes,
            done_bytes: 0,
            bar: None,
        }
    }

    /// Shows that `share` of an input of `bytes` is done.
    pub fn show(&mut self, bytes: u64, share: f64) {
        if self.started.elapsed() < LONG_WORK {
            return;
        }
        // The size of a pipe is not known until it has been read.
        let total = self.total_bytes.max(self.done_bytes + bytes);
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("Checking {wide_bar} {percent:>3}%");
            ProgressBar::new(total)
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(self.done_bytes + (bytes as f64 * share) as u64);
    }

    /// Takes the bar away, to make room for what is printed about the input.
    pub fn finish_input(&mut self, bytes: u64) {
        self.done_bytes += bytes;
        self.bar = None;
    }
}
