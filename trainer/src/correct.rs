//! Runs systems on a text.

use std::io;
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
    files::print(&apply(&text, &pipeline.edits(&text))?)
}
