//! Finds or installs a Rust toolchain that can build for the browser.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use crate::project::{Project, clear};
use crate::run::{Run, step};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Behind a firewall that drops its packets, rustup waits for ever.
const RUSTUP_LIMIT: Duration = Duration::from_secs(60);
const CONDA_VERSION: &str = "1.96";

pub enum Toolchain {
    /// The one that `cargo` on the `PATH` uses.
    Default,
    /// conda-forge's, with the folder of its programs.
    Conda(PathBuf),
}

impl Toolchain {
    pub fn find_or_install(project: &Project) -> Result<Self> {
        let prefix = project.root.join(".tools/rust");
        let programs = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
        if has_target(project, Path::new("rustc")) {
            return Ok(Self::Default);
        }
        if has_target(project, &programs.join("rustc")) {
            return Ok(Self::Conda(programs));
        }
        step("Install the wasm target", || {
            if add_with_rustup(project)? && has_target(project, Path::new("rustc")) {
                return Ok(Self::Default);
            }
            eprintln!("rustup could not add {TARGET}, so it will come from conda-forge");
            install_with_micromamba(project, &prefix)?;
            Ok(Self::Conda(programs))
        })
    }

    pub fn cargo(&self, project: &Project) -> Result<Command> {
        let Self::Conda(programs) = self else {
            return Ok(project.cargo_at("cargo"));
        };
        // Cargo finds rustc and Clippy on the PATH.
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = std::iter::once(programs.clone()).chain(env::split_paths(&inherited));
        let mut command = project.cargo_at(programs.join("cargo"));
        command.env("PATH", env::join_paths(folders)?);
        // These tie a command to the toolchain that built xtask.
        for name in ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
            command.env_remove(name);
        }
        Ok(command)
    }
}

fn has_target(project: &Project, rustc: &Path) -> bool {
    let mut question = project.command(rustc);
    question.env_remove("LD_LIBRARY_PATH");
    question.args(["--print", "target-libdir", "--target", TARGET]);
    question.output().is_ok_and(|answer| {
        let folder = String::from_utf8_lossy(&answer.stdout);
        answer.status.success() && Path::new(folder.trim_end()).is_dir()
    })
}

/// Whether rustup is there and succeeded in time.
fn add_with_rustup(project: &Project) -> Result<bool> {
    let mut rustup = project.command("rustup");
    let Ok(mut child) = rustup.args(["target", "add", TARGET]).spawn() else {
        return Ok(false);
    };
    if let Some(status) = child.wait_timeout(RUSTUP_LIMIT)? {
        return Ok(status.success());
    }
    child.kill()?;
    child.wait()?;
    Ok(false)
}

fn install_with_micromamba(project: &Project, prefix: &Path) -> Result<()> {
    let micromamba = which::which("micromamba").with_context(|| {
        format!("run `rustup target add {TARGET}`, or install micromamba, and try again")
    })?;
    // An interrupted installation leaves a folder that micromamba refuses.
    clear(prefix)?;
    project
        .command(micromamba)
        .args(["create", "--yes", "--quiet", "--channel", "conda-forge"])
        .arg("--prefix")
        .arg(prefix)
        .arg(format!("rust={CONDA_VERSION}"))
        .arg(format!("rust-std-{TARGET}={CONDA_VERSION}"))
        .run()
}
