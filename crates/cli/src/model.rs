//! Loads the built-in model, or one from a folder.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use emend_engine::Checker;

/// The name and the bytes of each file, as listed by `build.rs`.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded_model.rs"));

pub fn load(folder: Option<&Path>) -> Result<Checker> {
    match folder {
        Some(folder) => from_folder(folder)
            .with_context(|| format!("cannot load the model in {}", folder.display())),
        None => embedded().context("cannot load the built-in model"),
    }
}

fn from_folder(folder: &Path) -> Result<Checker> {
    ensure!(folder.try_exists()?, "there is no such folder");
    ensure!(
        folder.is_dir(),
        "it is a file; give the folder that holds manifest.json"
    );
    // A load error already tells its cause, which would otherwise be printed twice.
    Checker::load(|name| fs::read(folder.join(name)).map(Cow::Owned))
        .map_err(|error| anyhow!("{error}"))
}

fn embedded() -> Result<Checker> {
    ensure!(
        !EMBEDDED.is_empty(),
        "this program was built without one; pass --model DIR"
    );
    let read = |name: &str| match EMBEDDED.iter().find(|(file, _)| *file == name) {
        Some((_, bytes)) => Ok(Cow::Borrowed(*bytes)),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    Checker::load(read).map_err(|error| anyhow!("{error}"))
}
