//! Finds the `emend.toml` that applies to an input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use anyhow::{Context, Result};
use emend_config::{Config, FILE_NAME, Settings};

use crate::input::Input;

/// Reads each file once.
pub struct Projects {
    flags: Rc<Settings>,
    by_folder: HashMap<PathBuf, Option<Project>>,
}

struct Project {
    config: Config,
    /// The flags, and then the file.
    settings: Rc<Settings>,
}

impl Projects {
    pub fn new(flags: Settings) -> Self {
        Self {
            flags: Rc::new(flags),
            by_folder: HashMap::new(),
        }
    }

    /// `None` if the input's project excludes it. Standard input belongs to the current folder.
    pub fn settings(&mut self, input: &Input) -> Result<Option<Rc<Settings>>> {
        let path = Path::new(".").join(input.path().unwrap_or(Path::new("-")));
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        // Reading a file in a folder that cannot be found will fail with a better message.
        let file = folder
            .unwrap_or_default()
            .join(path.file_name().unwrap_or_default());
        for root in file.ancestors().skip(1) {
            if !self.by_folder.contains_key(root) {
                let project = self.read(&root.join(FILE_NAME))?;
                self.by_folder.insert(root.to_owned(), project);
            }
            if let Some(Project { config, settings }) = &self.by_folder[root] {
                let is_excluded =
                    input.path().is_some() && config.excludes(file.strip_prefix(root)?);
                return Ok((!is_excluded).then(|| Rc::clone(settings)));
            }
        }
        Ok(Some(Rc::clone(&self.flags)))
    }

    fn read(&self, path: &Path) -> Result<Option<Project>> {
        let name = || path.display().to_string();
        let Some(text) = read_if_present(path).with_context(name)? else {
            return Ok(None);
        };
        let config = Config::parse(&text).with_context(name)?;
        let settings = Rc::new(self.flags.or(&config.settings));
        Ok(Some(Project { config, settings }))
    }
}

pub fn read_if_present(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}
