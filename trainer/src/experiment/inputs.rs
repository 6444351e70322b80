//! What a step reads: files, and what earlier steps made.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result};
use emend_model::checksum;
use walkdir::WalkDir;

use crate::files;

/// A setting that names something. The runner puts a checksum in its place to identify the run, and
/// a real path to carry it out.
pub enum Input<'a> {
    File(&'a mut PathBuf),
    Step(&'a mut PathBuf, Product),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Pairs,
    LanguageModel,
    Analyser,
    Translator,
    Classic,
    /// Any corrector, the last two among them.
    System,
    Scores,
}

impl Product {
    pub fn is_system(self) -> bool {
        matches!(self, Self::Translator | Self::Classic | Self::System)
    }

    pub fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (wanted == Self::System && self.is_system())
    }

    pub fn inputs<'a>(self, names: impl IntoIterator<Item = &'a mut PathBuf>) -> Vec<Input<'a>> {
        let input = |name| Input::Step(name, self);
        names.into_iter().map(input).collect()
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pairs => "pairs",
            Self::LanguageModel => "a language model",
            Self::Analyser => "an analyser",
            Self::Translator => "a translator",
            Self::Classic => "a classic corrector",
            Self::System => "a system",
            Self::Scores => "scores",
        })
    }
}

pub fn file_inputs<'a>(paths: impl IntoIterator<Item = &'a mut PathBuf>) -> Vec<Input<'a>> {
    paths.into_iter().map(Input::File).collect()
}

/// Finds the files that an experiment names, and reads each once for its checksum.
pub struct Files {
    experiment: PathBuf,
    data: PathBuf,
    checksums: HashMap<PathBuf, String>,
}

impl Files {
    pub fn new(experiment: &Path, data: &Path) -> Self {
        Self {
            experiment: experiment.to_owned(),
            data: data.to_owned(),
            checksums: HashMap::new(),
        }
    }

    pub fn locate(&self, written: &Path) -> Result<PathBuf> {
        let path = match written.starts_with(".") || written.starts_with("..") {
            true => self.experiment.with_file_name(written),
            false => self.data.join(written),
        };
        Ok(absolute(path)?)
    }

    /// Of a file's content, or of all the names and contents in a folder.
    pub fn checksum(&mut self, written: &Path) -> Result<String> {
        let root = self.locate(written)?;
        if let Some(known) = self.checksums.get(&root) {
            return Ok(known.clone());
        }
        let cannot_read = || format!("cannot read {}", root.display());
        root.metadata().with_context(cannot_read)?;
        let mut listing = String::new();
        for entry in WalkDir::new(&root).sort_by_file_name() {
            let path = entry.with_context(cannot_read)?.into_path();
            if path.is_file() {
                let name = path.strip_prefix(&root)?.display();
                listing += &format!("{} {name}\n", checksum(&files::read(&path)?));
            }
        }
        let sum = checksum(listing.as_bytes());
        self.checksums.insert(root, sum.clone());
        Ok(sum)
    }
}
