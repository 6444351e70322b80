//! `emend-train`: from prose to a model folder. `docs/training.md` is its manual, and
//! `docs/experiments.md` that of the bench that compares systems.

mod correct;
mod download;
mod experiment;
mod fetch;
mod files;
mod pairs;
mod prepare;
mod recipe;
mod score;
mod start;
mod systems;
mod train;
mod translation;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use recipe::Recipe;

/// Every step frees and allocates hundreds of large tensors, which the system's allocator would
/// hand back to the kernel each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Trains, exports and scores Emend's model
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Download open corpora
    Fetch {
        /// A TOML file of addresses and licences
        #[arg(default_value = "trainer/corpora.toml")]
        list: PathBuf,
        /// The data folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Turn plain prose into training pairs, by making errors
    Prepare {
        /// A TOML file with a [prepare] table
        recipe: PathBuf,
        /// The folder that the recipe's paths start from
        #[arg(long, value_name = "DIR")]
        data: PathBuf,
        /// Where to write pairs.tsv and words.tsv
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// In place of the recipe's
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Train a stage, or resume one
    Train(train::Arguments),
    /// Write a run's latest checkpoint as a model folder
    Export {
        /// The run's folder
        run: PathBuf,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Fit a model's confidence and thresholds to the development sets
    Calibrate(score::calibrate::Arguments),
    /// Measure a model, or any system's output
    Score(score::Arguments),
    /// Train and compare systems, as an experiment file says
    Experiment(experiment::Arguments),
    /// Correct a text with any system, or with several in turn
    Correct(correct::Arguments),
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Fetch { list, out } => fetch::run(&list, &out),
        Command::Calibrate(arguments) => score::calibrate::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
        Command::Experiment(arguments) => experiment::run(&arguments),
        Command::Correct(arguments) => correct::run(&arguments),
        Command::Prepare {
            recipe: path,
            data,
            out,
            seed,
        } => {
            let recipe: Recipe = files::read_toml(&path)?;
            let preparation = recipe
                .prepare
                .with_context(|| format!("{} has no [prepare] table", path.display()))?;
            prepare::run(
                &preparation,
                seed.unwrap_or(recipe.seed),
                &path,
                &data,
                &out,
            )
        }
        Command::Train(arguments) => train::run(&arguments),
        Command::Export { run, out } => {
            files::write_model(&out, &train::RunFolder::at(&run).latest()?.0)
        }
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
