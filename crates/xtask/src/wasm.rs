//! Builds the wasm modules and their JavaScript bindings.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;
use wasm_bindgen_cli_support::Bindgen;

use crate::project::{Project, is_up_to_date};
use crate::run::{Run, step};
use crate::toolchain::{TARGET, Toolchain};
use crate::{notices, plain};

/// Built together, or their features would differ and burn would compile twice.
const WITH_BURN: [&str; 3] = [
    "--package=emend-wasm",
    "--package=emend-translation-wasm",
    "--features=emend-wasm/webgpu",
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Module {
    /// The engine, in wasm SIMD
    Cpu,
    /// The network's layers, in burn
    Webgpu,
    /// The demo's translator, in burn
    Translator,
    /// The language server of the VS Code extension
    Lsp,
}

impl Module {
    pub const ALL: &[Self] = &[Self::Cpu, Self::Webgpu, Self::Translator, Self::Lsp];

    fn name(self) -> &'static str {
        match self {
            Self::Cpu => "CPU",
            Self::Webgpu => "WebGPU",
            Self::Translator => "translator",
            Self::Lsp => "language server",
        }
    }

    fn package(self) -> &'static str {
        match self {
            Self::Cpu | Self::Webgpu => "emend-wasm",
            Self::Translator => "emend-translation-wasm",
            Self::Lsp => "emend-lsp-wasm",
        }
    }

    fn has_burn(self) -> bool {
        matches!(self, Self::Webgpu | Self::Translator)
    }

    /// Where the module and its bindings go.
    fn output(self, project: &Project) -> PathBuf {
        project.root.join(match self {
            Self::Cpu => "web/engine/wasm/cpu",
            Self::Webgpu => "web/engine/wasm/webgpu",
            Self::Translator => "web/demo/wasm",
            Self::Lsp => "extension/vscode/wasm",
        })
    }

    /// The engine's modules are one file to Cargo, so in one folder each would overwrite the other.
    fn target_folder(self, project: &Project) -> PathBuf {
        let name = if self.has_burn() {
            "wasm-webgpu"
        } else {
            "wasm-cpu"
        };
        project.target.join(name)
    }

    fn build(self, project: &Project, toolchain: &Toolchain) -> Result<()> {
        step(&format!("Build the {} module", self.name()), || {
            let messages = self
                .cargo(project, toolchain, "build", self.package())?
                .arg("--message-format=json-render-diagnostics")
                .read()?;
            let file = format!("{TARGET}/wasm/{}.wasm", self.package().replace('-', "_"));
            let compiled = self.target_folder(project).join(file);
            // Written last, so that it marks a whole build.
            let licences = self.output(project).join("licenses.txt");
            if is_up_to_date(&licences, &compiled) {
                return Ok(());
            }
            Bindgen::new()
                .input_path(compiled)
                .out_name("emend")
                .web(true)?
                .omit_default_module_path(true)
                .typescript(true)
                .remove_name_section(true)
                .remove_producers_section(true)
                .generate(self.output(project))?;
            if !self.has_burn() {
                let [relaxed, plain] =
                    ["emend_bg.wasm", "plain.wasm"].map(|name| self.output(project).join(name));
                plain::copy_without_relaxed_simd(&relaxed, &plain)?;
            }
            Ok(fs::write(licences, notices::gather(&messages)?)?)
        })
    }

    fn cargo(
        self,
        project: &Project,
        toolchain: &Toolchain,
        command: &str,
        package: &str,
    ) -> Result<Command> {
        let mut cargo = toolchain.cargo(project)?;
        cargo
            .args([command, "--locked", "--package", package])
            .args(["--profile", "wasm", "--target", TARGET])
            .args(self.has_burn().then_some(WITH_BURN).into_iter().flatten())
            .env("CARGO_TARGET_DIR", self.target_folder(project))
            // This outranks every other source of flags, so a user's own cannot turn SIMD off.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
        Ok(cargo)
    }
}

pub fn build(project: &Project, modules: &[Module]) -> Result<()> {
    let toolchain = Toolchain::find_or_install(project)?;
    let build = |module: &Module| module.build(project, &toolchain);
    modules.iter().try_for_each(build)
}

/// Holds the wasm kernels to the portable one, in Node.
pub fn test_kernels(project: &Project) -> Result<()> {
    let toolchain = Toolchain::find_or_install(project)?;
    Module::Cpu
        .cargo(project, &toolchain, "test", "emend-cpu")?
        .args(["--test", "kernels"])
        .env(
            "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER",
            "node ../../tests/support/run-wasm.js",
        )
        .run_as("The wasm kernels")
}
