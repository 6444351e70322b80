//! Any kind of system, from its folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use emend_classic::Stored;
use emend_engine::Checker;
use emend_text::{Corrector, Edit, apply};
use emend_translation::{Search, difference};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::translation::CpuTranslation;

pub const CLASSIC: &str = "classic.bin";
pub const LANGUAGE_MODEL: &str = "language-model.bin";
const ASSEMBLY: &str = "system.json";

/// Only systems that contain themselves go deeper.
const DEEPEST: usize = 16;

pub type System = Box<dyn Corrector + Sync>;

/// A system made of other folders, whose paths are relative to its own.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Assembly {
    Pipeline(Vec<PathBuf>),
    Search {
        translator: PathBuf,
        language_model: Option<PathBuf>,
        search: Search,
    },
}

impl Assembly {
    pub fn write(&self, folder: &Path) -> Result<()> {
        files::write_json(&folder.join(ASSEMBLY), self)
    }
}

pub fn load(folder: &Path) -> Result<System> {
    load_within(folder, DEEPEST)
}

fn load_within(folder: &Path, depth: usize) -> Result<System> {
    ensure!(depth > 0, "{} contains itself", folder.display());
    let has = |name| folder.join(name).exists();
    Ok(if has(emend_model::MANIFEST) {
        Box::new(Checker::from_model(files::read_model(folder)?))
    } else if has(CLASSIC) {
        Box::new(read_stored::<emend_classic::System>(&folder.join(CLASSIC))?)
    } else if has(emend_translation::MANIFEST) {
        Box::new(CpuTranslation::load(folder, Search::default(), None)?)
    } else if has(ASSEMBLY) {
        match files::read_json(&folder.join(ASSEMBLY))? {
            Assembly::Pipeline(parts) => {
                let load = |part| load_within(&folder.join(part), depth - 1);
                Box::new(Pipeline(parts.iter().map(load).collect::<Result<_>>()?))
            }
            Assembly::Search {
                translator,
                language_model,
                search,
            } => {
                let read = |part| read_stored(&folder.join(part).join(LANGUAGE_MODEL));
                let model = language_model.map(read).transpose()?;
                Box::new(CpuTranslation::load(
                    &folder.join(translator),
                    search,
                    model,
                )?)
            }
        }
    } else {
        bail!(
            "{} is not a model folder, nor a system that an experiment made",
            folder.display()
        )
    })
}

pub fn read_stored<T: Stored>(path: &Path) -> Result<T> {
    T::from_bytes(&files::read(path)?).with_context(|| format!("cannot use {}", path.display()))
}

/// Each system corrects what the one before it wrote.
pub struct Pipeline(Vec<System>);

impl Pipeline {
    pub fn load(folders: &[PathBuf]) -> Result<Self> {
        let systems = folders.iter().map(|folder| load(folder));
        Ok(Self(systems.collect::<Result<_>>()?))
    }
}

impl Corrector for Pipeline {
    fn edits(&self, text: &str) -> Vec<Edit> {
        if let [only] = &self.0[..] {
            return only.edits(text);
        }
        let corrected = self.0.iter().fold(text.to_owned(), |text, system| {
            apply(&text, &system.edits(&text)).expect("a corrector's edits fit its text")
        });
        difference::edits(text, &corrected)
    }
}
