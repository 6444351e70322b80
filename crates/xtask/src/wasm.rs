//! Builds `crates/wasm` and its JavaScript bindings, once for each module.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::project::{Project, is_up_to_date};
use crate::run::{Run, step};
use crate::toolchain::{TARGET, Toolchain};

pub struct Module {
    name: &'static str,
    /// The features of `emend-wasm`.
    features: &'static [&'static str],
    /// Where the module and its bindings go, from the repository's root.
    output: &'static str,
}

impl Module {
    pub const ALL: &[Self] = &[
        Self {
            name: "cpu",
            features: &[],
            output: "web/engine/wasm/cpu",
        },
        Self {
            name: "webgpu",
            features: &["webgpu"],
            output: "web/engine/wasm/webgpu",
        },
    ];

    pub fn uses_webgpu(&self) -> bool {
        self.features.contains(&"webgpu")
    }

    pub fn build(&self, project: &Project, toolchain: &Toolchain) -> Result<()> {
        step(&format!("Build the {} wasm module", self.name), || {
            self.cargo(project, toolchain, "build")?.run()?;
            let target = self.target_folder(project);
            let compiled = target.join(TARGET).join("wasm/emend_wasm.wasm");
            let output = project.root.join(self.output);
            if is_up_to_date(&output.join("emend.d.ts"), &compiled) {
                return Ok(());
            }
            Bindgen::new()
                .input_path(compiled)
                .out_name("emend")
                .web(true)?
                .omit_default_module_path(true)
                .typescript(true)
                .generate(output)
        })
    }

    pub fn lint(&self, project: &Project, toolchain: &Toolchain) -> Result<()> {
        self.cargo(project, toolchain, "clippy")?
            .args(["--", "--deny", "warnings"])
            .run_as(&format!("Clippy on the {} wasm module", self.name))
    }

    fn cargo(&self, project: &Project, toolchain: &Toolchain, task: &str) -> Result<Command> {
        let mut cargo = toolchain.cargo(project)?;
        cargo
            .args([task, "--locked", "--package", "emend-wasm"])
            .args(["--profile", "wasm", "--target", TARGET])
            .args(["--features", &self.features.join(",")])
            .env("CARGO_TARGET_DIR", self.target_folder(project))
            // This outranks every other source of flags, so a user's own cannot turn SIMD off.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
        Ok(cargo)
    }

    /// The modules are one file to Cargo, so in one folder each would overwrite the other.
    fn target_folder(&self, project: &Project) -> PathBuf {
        project.target.join(format!("wasm-{}", self.name))
    }
}
