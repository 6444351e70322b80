//! Builds and serves the products that are written in TypeScript.

use std::thread;

use anyhow::Result;

use crate::project::{Project, is_up_to_date};
use crate::run::Run;
use crate::wasm::{self, Module};

pub fn build_for_browsers(project: &Project, with_webgpu: bool) -> Result<()> {
    let modules: &[_] = if with_webgpu {
        &[Module::Cpu, Module::Webgpu, Module::Translator]
    } else {
        &[Module::Cpu]
    };
    build(project, modules, "run build:browsers")
}

pub fn build_all(project: &Project) -> Result<()> {
    build(project, Module::ALL, "run build")
}

fn build(project: &Project, modules: &[Module], script: &str) -> Result<()> {
    // One waits for the network and the other for the processor.
    thread::scope(|scope| {
        let installing = scope.spawn(|| install_packages(project, "."));
        let compiled = wasm::build(project, modules);
        compiled.and(installing.join().expect("installing does not panic"))
    })?;
    project.npm(script)?.run_as("Build the npm workspaces")
}

/// Installs what the lock file in `folder` lists.
pub fn install_packages(project: &Project, folder: &str) -> Result<()> {
    let folder = project.root.join(folder);
    let installed = folder.join("node_modules/.package-lock.json");
    if is_up_to_date(&installed, &folder.join("package-lock.json")) {
        return Ok(());
    }
    project
        .npm("install --no-save --no-audit --no-fund")?
        .current_dir(folder)
        .run_as("Install the npm packages")
}

pub fn serve(project: &Project, port: u16) -> Result<()> {
    let extension = project.root.join("dist").join("chrome");
    eprintln!(
        "\nThe extension is in {}.\n\
         To try it, open chrome://extensions, turn on developer mode and choose Load unpacked.\n\
         The demo runs at the address below until you press Ctrl+C.",
        extension.display()
    );
    project
        .npm(&format!("run --silent serve -- --port {port}"))?
        .run()
}
