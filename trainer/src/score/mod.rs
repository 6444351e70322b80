//! Measures a model through the engine, or any system by its output.

pub mod calibrate;
mod categories;
mod corpora;
mod outcome;
mod outputs;
pub mod plot;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use corpora::Development;
use emend_engine::{Checker, Options};
use emend_model::Calibration;
use outcome::{Outcome, Outcomes};
pub use report::brief;

use crate::files;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    output: Option<Output>,
    #[arg(long, value_name = "DIR", default_value = "models/en")]
    model: PathBuf,
    /// The folder that holds eval/
    #[arg(long, value_name = "DIR", required = true)]
    data: Option<PathBuf>,
    /// Use one development sentence in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Also score CoNLL-2014, which nothing may be tuned on
    #[arg(long)]
    test: bool,
    #[command(flatten)]
    extras: Extras,
}

/// The parts of a report that go to files.
#[derive(clap::Args)]
struct Extras {
    /// Write each suggestion and its verdict to this file
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
    /// Draw precision against recall in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Output {
    /// Score tokenised corrections by MaxMatch
    M2 { hypothesis: PathBuf, gold: PathBuf },
    /// Score tokenised corrections by GLEU
    Gleu {
        hypothesis: PathBuf,
        source: PathBuf,
        #[arg(required = true)]
        references: Vec<PathBuf>,
    },
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.output {
        Some(Output::M2 { hypothesis, gold }) => outputs::m2(hypothesis, gold),
        Some(Output::Gleu {
            hypothesis,
            source,
            references,
        }) => outputs::gleu(hypothesis, source, references),
        None => score_model(
            arguments,
            arguments.data.as_ref().context("--data is missing")?,
        ),
    }
}

fn score_model(arguments: &Arguments, data: &Path) -> Result<()> {
    let sets = Development::read(data, arguments.every)?;
    let test = arguments.test.then(|| corpora::test(data)).transpose()?;
    let model = files::read_model(&arguments.model)?;
    let calibration = model.calibration.clone();
    let (checker, options) = (Checker::from_model(model), Options::default());
    if let Some(test) = test {
        files::print(&report::line(&Outcome::new(&checker, &options, &test)))?;
    }
    write_report(checker, &calibration, &sets, &arguments.extras)
}

fn write_report(
    mut checker: Checker,
    calibration: &Calibration,
    sets: &Development,
    extras: &Extras,
) -> Result<()> {
    checker.calibrate(calibration.clone());
    let outcomes = Outcomes::new(&checker, &Options::default(), sets);
    files::print(&report::summary(&checker, sets, &outcomes)?)?;
    if let Some(path) = &extras.details {
        files::write(path, report::details(&checker, sets, &outcomes)?)?;
    }
    if let Some(path) = &extras.plot {
        files::write(path, plot::draw(checker, calibration, sets)?)?;
    }
    Ok(())
}
