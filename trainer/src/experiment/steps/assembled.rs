//! Steps that make a system out of others, without training.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use emend_translation::Search;
use serde::{Deserialize, Serialize};

use super::{Outcome, Settings};
use crate::experiment::inputs::{Input, Product};
use crate::systems::Assembly;

/// Another step's folder as seen from this one's, so that the results can be moved.
fn beside(step: &Path) -> PathBuf {
    Path::new("..").join(step.file_name().unwrap_or_default())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Searching {
    translator: PathBuf,
    language_model: Option<PathBuf>,
    #[serde(default)]
    search: Search,
}

impl Settings for Searching {
    fn product(&self) -> Product {
        Product::System
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        let mut inputs = Product::LanguageModel.inputs(&mut self.language_model);
        inputs.push(Input::Step(&mut self.translator, Product::Translator));
        inputs
    }

    fn check(&self) -> Result<()> {
        self.search.check(self.language_model.is_some())
    }

    fn run(&self, _: u64, folder: &Path) -> Result<Outcome> {
        let assembly = Assembly::Search {
            translator: beside(&self.translator),
            language_model: self.language_model.as_deref().map(beside),
            search: self.search,
        };
        assembly.write(folder)?;
        Ok(Outcome::default())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pipeline {
    systems: Vec<PathBuf>,
}

impl Settings for Pipeline {
    fn product(&self) -> Product {
        Product::System
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        Product::System.inputs(&mut self.systems)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.systems.is_empty(), "`systems` names no step");
        Ok(())
    }

    fn run(&self, _: u64, folder: &Path) -> Result<Outcome> {
        let parts = self.systems.iter().map(|system| beside(system));
        Assembly::Pipeline(parts.collect()).write(folder)?;
        Ok(Outcome::default())
    }
}
