//! Builds and serves the products that are written in TypeScript.

use anyhow::Result;

use crate::project::{Project, is_up_to_date};
use crate::run::Run;
use crate::toolchain::Toolchain;
use crate::wasm::Module;

/// Builds these wasm modules, and then every npm workspace.
pub fn build<'a>(project: &Project, modules: impl IntoIterator<Item = &'a Module>) -> Result<()> {
    install_packages(project)?;
    let toolchain = Toolchain::find_or_install(project)?;
    for module in modules {
        module.build(project, &toolchain)?;
    }
    project
        .npm("run build")?
        .run_as("Build the npm package, the demo and the extensions")
}

fn install_packages(project: &Project) -> Result<()> {
    let installed = project.root.join("node_modules/.package-lock.json");
    if is_up_to_date(&installed, &project.root.join("package-lock.json")) {
        return Ok(());
    }
    project
        .npm("install --no-save --no-audit --no-fund")?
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
