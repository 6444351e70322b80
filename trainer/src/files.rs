//! Reading and writing, with errors that name the file.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emend_eval::m2;
use emend_model::Model;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn is_gzipped(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Reads UTF-8 text, gzipped if its name says so, without a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let text = File::open(path).and_then(|file| match is_gzipped(path) {
        true => io::read_to_string(MultiGzDecoder::new(file)),
        false => io::read_to_string(file),
    });
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text
        .strip_prefix('\u{feff}')
        .map(str::to_owned)
        .unwrap_or(text))
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read_text(path)?).with_context(|| format!("{} is not valid", path.display()))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?)
        .with_context(|| format!("{} is not valid", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

pub fn read_m2(path: &Path) -> Result<Vec<m2::Sentence>> {
    let sentences = m2::parse(&read_text(path)?)
        .with_context(|| format!("{} is not in the M2 format", path.display()))?;
    ensure!(!sentences.is_empty(), "{} has no sentences", path.display());
    Ok(sentences)
}

/// `path` itself, or the `.txt` and `.txt.gz` files under it, in order.
pub fn text_files(path: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.path().is_file()
            && (entry.depth() == 0 || name.ends_with(".txt") || name.ends_with(".txt.gz"))
        {
            found.push(entry.into_path());
        }
    }
    ensure!(
        !found.is_empty(),
        "{} holds no .txt or .txt.gz file",
        path.display()
    );
    Ok(found)
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let partial = path.with_added_extension("partial");
        let mut file = File::create(&partial)?;
        file.write_all(content.as_ref())?;
        file.sync_all()?;
        fs::rename(partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to standard output. A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Gzips the text if the file's name says so.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    if !is_gzipped(path) {
        return write(path, text);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes())?;
    write(path, encoder.finish()?)
}

pub fn read_model(folder: &Path) -> Result<Model> {
    Model::load(|name| fs::read(folder.join(name)).map(Cow::Owned))
        .with_context(|| format!("cannot load {}", folder.display()))
}

pub fn write_model(folder: &Path, model: &Model) -> Result<()> {
    model
        .to_files()
        .into_iter()
        .try_for_each(|(name, content)| write(&folder.join(name), content))
}
