//! Runs systems on a text.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use emend_text::{Corrector, apply};

use crate::files;
use crate::systems::Pipeline;

#[derive(clap::Args)]
pub struct Arguments {
    /// A plain text; standard input if left out
    text: Option<PathBuf>,
    /// A model folder, or a system from an experiment; give several to run them in turn
    #[arg(long = "system", value_name = "DIR", required = true)]
    systems: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let pipeline = Pipeline::load(&arguments.systems)?;
    let text = match arguments.text.as_deref() {
        Some(path) if path != Path::new("-") => files::read_text(path)?,
        _ => io::read_to_string(io::stdin()).context("cannot read standard input")?,
    };
    let corrected = apply(&text, &pipeline.edits(&text))?;
    let mut out = io::stdout();
    match out
        .write_all(corrected.as_bytes())
        .and_then(|()| out.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the corrected text"),
    }
}
