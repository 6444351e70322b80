//! Builds what the benchmark needs, and starts it. The measuring is in `bench/`.

use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::project::Project;
use crate::run::Run;
use crate::web;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// The matrix product against the core's peak
    Peak,
    /// Sentences, natively, beside ONNX Runtime
    Native,
    /// Documents, natively: threads, length and one edit
    Documents,
    /// Sentences in Chromium, beside onnxruntime-web and harper.js
    Browser,
    /// A document in Chromium: words a second, one edit, and keystroke to underline
    Editing,
    /// Start to first result, and the sizes of the modules
    Start,
    /// Sentences on a real GPU, if there is one, beside onnxruntime-web
    Webgpu,
    /// (--full) Memory in Chromium after 10,000 sentences
    Memory,
}

impl Part {
    fn needs_browser(self) -> bool {
        !matches!(self, Self::Peak | Self::Native | Self::Documents)
    }
}

/// Runs the `named` parts or else all but the slow one, and with `full` that one too.
pub fn run(project: &Project, named: &[Part], full: bool, quick: bool) -> Result<()> {
    let is_wanted = |part: &&Part| match part {
        _ if named.contains(part) => true,
        Part::Memory => full,
        _ => named.is_empty(),
    };
    let parts: Vec<_> = Part::value_variants().iter().filter(is_wanted).collect();

    project
        .cargo("build --locked --release --package emend-bench --package emend-cli")
        .run_as("Build the native engine")?;
    web::install_packages(project, ".")?;
    web::install_packages(project, "bench/peers")?;
    if parts.iter().any(|part| part.needs_browser()) {
        web::build_for_browsers(project, false)?;
    }
    // The WebGPU module takes minutes to compile, and without a GPU there is nothing to time.
    if parts.contains(&&Part::Webgpu) && !script(project, "find-gpu")?.read()?.trim().is_empty() {
        web::build_for_browsers(project, true)?;
    }

    let names = parts.iter().filter_map(|part| part.to_possible_value());
    script(project, "main")?
        .args(names.map(|name| name.get_name().to_owned()))
        .args(quick.then_some("--quick"))
        .run_as("Measure")
}

fn script(project: &Project, name: &str) -> Result<Command> {
    project.npm(&format!("exec --no -- tsx bench/src/{name}.ts"))
}
