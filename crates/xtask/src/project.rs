//! Where things are, and commands that start in the repository's root.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

pub struct Project {
    pub root: PathBuf,
    /// Cargo's target folder.
    pub target: PathBuf,
    /// Whether Clippy compiles our crates, and fails on any warning. A separate `cargo clippy`
    /// would go through all of burn once more, for the host and for wasm.
    pub lints: bool,
}

impl Project {
    pub fn find() -> Result<Self> {
        // Read now and not when compiling, because clones may share one target folder.
        let own_folder =
            env::var_os("CARGO_MANIFEST_DIR").context("start this as `cargo xtask`")?;
        let root = Path::new(&own_folder).ancestors().nth(2);
        let root = root.context("xtask is not in crates/")?.to_owned();
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => std::path::absolute(folder)?,
            None => root.join("target"),
        };
        Ok(Self {
            root,
            target,
            lints: false,
        })
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", &self.target);
        // `cargo run` described xtask in these. Some build scripts watch them, and would rerun
        // whenever a build by hand and a build from here take turns.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(&name);
            }
        }
        command
    }

    /// `arguments` are split at spaces. Add paths to the result.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = self.cargo_at("cargo");
        command.args(arguments.split(' '));
        command
    }

    pub fn cargo_at(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.command(program);
        if self.lints {
            command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
            command.env("CLIPPY_ARGS", "-Dwarnings");
        }
        command
    }

    /// `arguments` are split at spaces.
    pub fn npm(&self, arguments: &str) -> Result<Command> {
        // On Windows npm is a script, which only a search with its extension finds.
        let npm = which::which("npm").context("npm is missing: install Node.js 20.19 or later")?;
        let mut command = self.command(npm);
        command.args(arguments.split(' '));
        Ok(command)
    }
}

/// Whether `output` exists and was written after `input`.
pub fn is_up_to_date(output: &Path, input: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|data| data.modified());
    matches!((modified(output), modified(input)), (Ok(output), Ok(input)) if output >= input)
}

/// Removes a folder, if it is there.
pub fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}
