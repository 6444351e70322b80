//! Runs the steps of a task, and says how long each took.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn step<T>(title: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    eprintln!("==> {title}");
    let started = Instant::now();
    let result = work().with_context(|| title.to_owned())?;
    eprintln!("    {title}: done in {} s", started.elapsed().as_secs());
    Ok(result)
}

pub trait Run {
    /// Waits for the command, which must succeed.
    fn run(&mut self) -> Result<()>;

    fn run_as(&mut self, title: &str) -> Result<()> {
        step(title, || self.run())
    }
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let words = std::iter::once(self.get_program()).chain(self.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let line = words.join(" ");
        let status = self
            .status()
            .with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }
}
