//! The bench: runs the steps of an experiment file, and reports on them.

mod file;
mod inputs;
mod report;
mod runner;
mod steps;
mod store;
mod sweep;
mod variant;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use file::Experiment;
use inputs::Files;
use runner::Runner;
use store::Store;

use crate::files;
use crate::systems::Assembly;

#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file of steps
    file: PathBuf,
    /// Where results go; finished steps that are found there are reused
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The folder that the file's paths start from
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Only check the file and its inputs, and list its runs
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let experiment = Experiment::read(&arguments.file)?;
    let mut inputs = Files::new(&arguments.file, &arguments.data);

    // A mistake in the last step should not wait for hours of training to show.
    let mut rehearsal = Runner::new(experiment.seed, &mut inputs, None);
    for entry in &experiment.entries {
        let variants = rehearsal.run(entry)?;
        if arguments.check {
            eprintln!("{:>3} × {}", variants.len(), entry.name);
        }
    }
    if arguments.check {
        return Ok(());
    }

    let store = Store::open(&arguments.out)?;
    let name = arguments.file.file_stem().context("the file has no name")?;
    let own_folder = arguments.out.join(name);
    let report = own_folder.join("report.html");
    let mut runner = Runner::new(experiment.seed, &mut inputs, Some(&store));
    for entry in &experiment.entries {
        if let [only] = runner.run(entry)?
            && only.product.is_system()
        {
            let target = Path::new("../..").join(only.job.folder());
            Assembly::Pipeline(vec![target]).write(&own_folder.join(&entry.name))?;
        }
        files::write(&report, report::html(&experiment, &runner.done)?)?;
    }
    eprintln!(
        "{} run, {} reused; the report is {}",
        runner.ran,
        runner.reused,
        report.display()
    );
    Ok(())
}
