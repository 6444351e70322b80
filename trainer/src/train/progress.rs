use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar for a terminal, and a line now and then for it and for a log file.
pub struct Progress {
    bar: ProgressBar,
    /// What the network's tokens are called.
    unit: &'static str,
    since: Instant,
    tokens: usize,
    loss: f32,
}

impl Progress {
    pub fn new(step: usize, steps: usize, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} steps, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::new(steps as u64)
            .with_style(style)
            .with_position(step as u64);
        bar.reset_eta();
        Self {
            bar,
            unit,
            since: Instant::now(),
            tokens: 0,
            loss: 0.0,
        }
    }

    pub fn advance(&mut self, tokens: usize, loss: f32) {
        self.tokens += tokens;
        self.loss += loss;
        self.bar.inc(1);
    }

    /// Prints the loss and the throughput since the last report.
    pub fn report(&mut self) {
        let tokens = self.tokens as f32;
        self.say(&format!(
            "loss {:.4}, {:.0} {} a second",
            self.loss / tokens,
            tokens / self.since.elapsed().as_secs_f32(),
            self.unit
        ));
        (self.tokens, self.loss) = (0, 0.0);
    }

    pub fn say(&mut self, message: &str) {
        // The bar is locked while it is suspended, so it is asked first.
        let (step, steps) = (self.bar.position(), self.bar.length().unwrap_or(0));
        self.bar
            .suspend(|| eprintln!("step {step}/{steps}: {message}"));
        self.since = Instant::now();
    }
}
