//! Runs the steps of a task, and says how long each took.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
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

    /// The same, and gives what it wrote to standard output.
    fn read(&mut self) -> Result<String>;

    fn run_as(&mut self, title: &str) -> Result<()> {
        step(title, || self.run())
    }
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        succeed(self, Command::status, |status| *status)?;
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        self.stderr(Stdio::inherit());
        let output = succeed(self, Command::output, |output| output.status)?;
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn succeed<T>(
    command: &mut Command,
    wait: fn(&mut Command) -> io::Result<T>,
    status: fn(&T) -> ExitStatus,
) -> Result<T> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    let outcome = wait(command).with_context(|| format!("cannot start `{line}`"))?;
    let status = status(&outcome);
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(outcome)
}
