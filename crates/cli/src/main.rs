//! The `emend` command.
//!
//! [`args`] says what to do. [`walk`] finds the inputs, [`projects`] their settings, and [`checking`]
//! takes each through the checker. [`run`] hands the result to [`report`], [`diff`] or [`overwrite`].

mod args;
mod checking;
mod diff;
mod finding;
mod input;
mod lsp;
mod model;
mod overwrite;
mod position;
mod progress;
mod projects;
mod report;
mod run;
mod terminal;
mod walk;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::args::Args;
use crate::run::Tally;

const EXIT_FINDINGS: u8 = 1;
const EXIT_ERROR: u8 = 2;

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(misuse) => {
            // The message quotes the argument, which a glob may have taken from a file's name.
            misuse.to_string().lines().for_each(terminal::note);
            return ExitCode::from(EXIT_ERROR);
        }
    };

    let mut tally = Tally::default();
    match run::run(&args.command, &mut tally) {
        Err(error) if !is_broken_pipe(&error) => {
            terminal::error(&error);
            ExitCode::from(EXIT_ERROR)
        }
        _ if tally.failures > 0 => ExitCode::from(EXIT_ERROR),
        _ if tally.findings > 0 => ExitCode::from(EXIT_FINDINGS),
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has seen enough, which is no error.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
