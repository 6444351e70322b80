//! Every lint and test, in parts that can also run alone.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::project::{Project, clear};
use crate::run::{Run, step};
use crate::{wasm, web};

const WITHOUT_BURN: &str = "--workspace --exclude emend-train --exclude emend-network \
    --exclude emend-translation --exclude emend-translation-wasm";

/// burn compiles anew for each profile and set of features, so these keep to one of each.
const WITH_BURN: &str =
    "--release --package emend-train --package emend-network --package emend-translation";

/// Names the tiny model's folder to the browser tests.
const TINY_MODEL: &str = "EMEND_TINY_MODEL";

/// In the order in which they run: what fails soonest comes first.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// rustfmt
    Format,
    /// Clippy and the tests of the crates that do without burn
    Rust,
    /// The tests of the wasm kernels
    Kernels,
    /// Clippy on the wasm modules, then TypeScript, ESLint and Prettier
    Lint,
    /// Clippy and the tests of the trainer and the network
    Trainer,
    /// The TypeScript unit tests and the browser tests
    Browser,
    /// (--full) Packages, editors, and the shipped weights on WebGPU
    Slow,
    /// (--full) Training on wgpu
    Wgpu,
    /// (--full) A type check of training on CUDA
    Cuda,
}

impl Part {
    fn is_slow(self) -> bool {
        matches!(self, Self::Slow | Self::Wgpu | Self::Cuda)
    }
}

/// Runs the `named` parts or else the everyday ones, and with `full` the slow ones too.
pub fn run(project: &Project, named: &[Part], full: bool) -> Result<()> {
    let is_wanted = |part: &&Part| {
        named.contains(part)
            || if part.is_slow() {
                full
            } else {
                named.is_empty()
            }
    };
    let mut suite = Suite {
        project,
        web_is_built: false,
        tiny_model: env::var_os(TINY_MODEL)
            .map(std::path::absolute)
            .transpose()?,
    };
    // A run is long, so one failure does not hide the others.
    let mut failed = Vec::new();
    for part in Part::value_variants().iter().filter(is_wanted) {
        if let Err(error) = suite.run(*part) {
            eprintln!("error: {error:#}");
            failed.extend(part.to_possible_value());
        }
    }
    let names: Vec<_> = failed.iter().map(|part| part.get_name()).collect();
    ensure!(
        names.is_empty(),
        "some parts failed; `cargo xtask test {}` runs them again",
        names.join(" ")
    );
    Ok(())
}

/// Remembers what several parts need, so that it is made once.
struct Suite<'a> {
    project: &'a Project,
    web_is_built: bool,
    tiny_model: Option<PathBuf>,
}

impl Suite<'_> {
    fn run(&mut self, part: Part) -> Result<()> {
        let project = self.project;
        match part {
            Part::Format => project.cargo("fmt --all --check").run_as("rustfmt"),
            Part::Rust => lint_and_test(project, WITHOUT_BURN, "the crates without burn"),
            Part::Kernels => wasm::test_kernels(project),
            Part::Lint => self.npm("lint")?.run_as("TypeScript, ESLint and Prettier"),
            Part::Trainer => lint_and_test(project, WITH_BURN, "the trainer and the network"),
            Part::Browser => self.playwright("test")?.run_as("Browser tests"),
            Part::Slow => self.playwright("test:full")?.run_as("Slow tests"),
            Part::Wgpu => project
                .cargo("test --locked --package emend-train --features wgpu --test wgpu")
                .run_as("Training on wgpu"),
            // With DOCS_RS set, the CUDA back end does not download LLVM while it builds.
            Part::Cuda => project
                .cargo("check --locked --package emend-train --features cuda")
                .env("DOCS_RS", "1")
                .run_as("Type-check training on CUDA"),
        }
    }

    /// Even the type check needs a build, for the bindings of the wasm modules.
    fn npm(&mut self, script: &str) -> Result<Command> {
        if !self.web_is_built {
            web::build_all(self.project)?;
            self.web_is_built = true;
        }
        self.project.npm(&format!("run {script}"))
    }

    fn playwright(&mut self, script: &str) -> Result<Command> {
        let mut npm = self.npm(script)?;
        let model = match self.tiny_model.take() {
            Some(model) => model,
            None => step("Train the tiny model", || train_tiny_model(self.project))?,
        };
        npm.env(TINY_MODEL, self.tiny_model.insert(model));
        Ok(npm)
    }
}

fn lint_and_test(project: &Project, packages: &str, title: &str) -> Result<()> {
    let test = format!("test --locked --no-fail-fast {packages}");
    project
        .cargo(&test)
        .run_as(&format!("Clippy and the tests of {title}"))
}

/// A model that knows fifty sentences by heart, and is small enough for a software GPU.
fn train_tiny_model(project: &Project) -> Result<PathBuf> {
    let folder = project.target.join("tiny-model");
    let (run, model) = (folder.join("run"), folder.join("model"));
    // The trainer would resume a run that it found there.
    clear(&folder)?;
    // Without `--tests`, the features that only they turn on are lost and burn may compile again.
    let build = format!("build --locked {WITH_BURN} --bins --tests");
    project.cargo(&build).run()?;
    let trainer = project.target.join("release/emend-train");
    project
        .command(&trainer)
        .args(["train", "trainer/recipes/tiny.toml"])
        .args(["--pairs", "trainer/fixtures/by-heart.tsv"])
        .args(["--from", "models/en", "--out"])
        .arg(&run)
        .run()?;
    let mut export = project.command(&trainer);
    export.arg("export").arg(&run).arg("--out").arg(&model);
    export.run()?;
    Ok(model)
}
