//! Every lint and test, with those that need burn natively after the rest: it takes longest.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::project::{Project, clear};
use crate::run::{Run, step};
use crate::toolchain::Toolchain;
use crate::wasm::Module;
use crate::web;

const WITHOUT_BURN: &str = "--workspace --exclude emend-train --exclude emend-network";

/// burn compiles anew for each profile and set of features, so the trainer keeps to one of each.
const TRAINER: &str = "--release --package emend-train";

pub fn run(project: &Project, full: bool) -> Result<()> {
    project.cargo("fmt --all --check").run_as("rustfmt")?;
    clippy(project, WITHOUT_BURN).run_as("Clippy")?;
    let tests = format!("test --locked {WITHOUT_BURN}");
    project.cargo(&tests).run_as("Rust tests")?;

    web::build(project, Module::ALL)?;
    let toolchain = Toolchain::find_or_install(project)?;
    for module in Module::ALL {
        module.lint(project, &toolchain)?;
    }
    project
        .npm("run lint")?
        .run_as("TypeScript, ESLint and Prettier")?;

    let tests = format!("test --locked {TRAINER}");
    project.cargo(&tests).run_as("The trainer's tests")?;
    clippy(project, &format!("{TRAINER} --package emend-network"))
        .run_as("Clippy on the trainer and the network")?;

    let tiny_model = step("Train the tiny model", || train_tiny_model(project))?;
    let npm_test = |script: &str, title: &str| {
        let mut npm = project.npm(&format!("run {script}"))?;
        npm.env("EMEND_TINY_MODEL", &tiny_model).run_as(title)
    };
    npm_test("test", "Browser tests")?;

    if full {
        npm_test("test:full", "Slow browser, editor and package tests")?;
        project
            .cargo("test --locked --package emend-train --features wgpu --test wgpu")
            .run_as("Training on wgpu")?;
        // With DOCS_RS set, the CUDA back end does not download LLVM while it builds.
        project
            .cargo("check --locked --package emend-train --features cuda")
            .env("DOCS_RS", "1")
            .run_as("Type-check training on CUDA")?;
    }
    Ok(())
}

fn clippy(project: &Project, packages: &str) -> Command {
    project.cargo(&format!(
        "clippy --locked {packages} --all-targets -- --deny warnings"
    ))
}

/// A model that knows fifty sentences by heart, and is small enough for a software GPU.
fn train_tiny_model(project: &Project) -> Result<PathBuf> {
    let folder = project.target.join("tiny-model");
    let (run, model) = (folder.join("run"), folder.join("model"));
    // The trainer would resume a run that it found there.
    clear(&folder)?;
    // The trainer's tests have built it. `cargo run` would drop the features that only they turn
    // on, and could compile burn again.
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
