//! Packs what has been built, for static hosts, extension stores and npm.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::project::{Project, clear};
use crate::run::{Run, step};
use crate::web;

pub fn run(project: &Project) -> Result<()> {
    let dist = project.root.join("dist");
    clear(&dist)?;
    web::build_all(project)?;

    for entry in fs::read_dir(&dist)?.collect::<io::Result<Vec<_>>>()? {
        if entry.file_type()?.is_dir() {
            let name = format!("emend-{}.zip", entry.file_name().display());
            step(&format!("Write dist/{name}"), || {
                zip_folder(&entry.path(), &dist.join(&name))
            })?;
        }
    }
    project
        .npm("run package")?
        .run_as("Pack the npm workspaces that are published")
}

/// Puts the folder's content at the top of the archive, where stores look for the manifest.
fn zip_folder(folder: &Path, archive: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(archive)?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path();
            zip.start_file_from_path(path.strip_prefix(folder)?, SimpleFileOptions::default())?;
            io::copy(&mut File::open(path)?, &mut zip)
                .with_context(|| format!("cannot add {}", path.display()))?;
        }
    }
    zip.finish()?;
    Ok(())
}
