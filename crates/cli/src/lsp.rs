//! `emend lsp`: the language server, with this machine's files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use emend_lsp::{Files, Server, serve_stdio};
use url::Url;

use crate::{model, overwrite, projects};

pub fn serve(model: Option<&Path>) -> Result<()> {
    let dictionary = dirs::config_dir()
        .and_then(|folder| Url::from_file_path(folder.join("emend").join("dictionary.toml")).ok())
        .context("there is no home folder to keep a dictionary in")?;
    let server = Server::new(model::load(model)?, Disk, dictionary.into());
    Ok(serve_stdio(server)?)
}

struct Disk;

impl Files for Disk {
    fn read(&self, uri: &str) -> io::Result<Option<String>> {
        path_of(uri).map_or(Ok(None), |path| projects::read_if_present(&path))
    }

    fn write(&self, uri: &str, old: &str, new: &str) -> io::Result<()> {
        let path = path_of(uri).ok_or(io::ErrorKind::InvalidFilename)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().append(true).create(true).open(&path)?;
        overwrite::overwrite(&path, old, new)
            .map_err(|cause| io::Error::other(format!("{cause:#}")))
    }
}

fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok()?.to_file_path().ok()
}
