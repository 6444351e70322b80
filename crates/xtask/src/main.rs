//! `cargo xtask`: sets up what is missing, then builds, tests, times or packages Emend.

mod bench;
mod dist;
mod notices;
mod plain;
mod project;
mod run;
mod test;
mod toolchain;
mod wasm;
mod web;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use project::Project;

/// Sets up what is missing, then builds, tests, times or packages Emend
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the demo and the extension, and serve the demo
    Demo {
        /// If it is taken, a free one is chosen
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Build the npm package, the demo and the browser extensions
    Build {
        /// Leave the WebGPU module as it is, or out. It takes minutes to compile.
        #[arg(long)]
        skip_webgpu: bool,
    },
    /// Build only these wasm modules
    Wasm {
        #[arg(required = true)]
        modules: Vec<wasm::Module>,
    },
    /// Run every lint, type check and test
    Test {
        /// Run only these
        parts: Vec<test::Part>,
        /// Add the slow ones: packaging, editors, and training and the shipped weights on a GPU
        #[arg(long)]
        full: bool,
    },
    /// Time Emend beside its peers, and print tables in Markdown
    Bench {
        /// Run only these
        parts: Vec<bench::Part>,
        /// Add the slow one: memory after 10,000 sentences
        #[arg(long)]
        full: bool,
        /// Use tiny sizes, which show only that the benchmark works
        #[arg(long)]
        quick: bool,
    },
    /// Build everything, and leave the packages in dist/
    Dist,
}

fn perform(task: Task) -> Result<()> {
    let project = Project::find()?;
    match task {
        Task::Demo { port } => {
            web::build_for_browsers(&project, true)?;
            web::serve(&project, port)
        }
        Task::Build { skip_webgpu } => web::build_for_browsers(&project, !skip_webgpu),
        Task::Wasm { modules } => wasm::build(&project, &modules),
        Task::Test { parts, full } => test::run(
            &Project {
                lints: true,
                ..project
            },
            &parts,
            full,
        ),
        Task::Bench { parts, full, quick } => bench::run(&project, &parts, full, quick),
        Task::Dist => dist::run(&project),
    }
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
