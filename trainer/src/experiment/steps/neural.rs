//! Steps that train a network. Both go on from their checkpoints.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use emend_model::Architecture;
use serde::{Deserialize, Serialize};

use super::data::read_pairs;
use super::{Outcome, Settings};
use crate::experiment::inputs::{Input, Product};
use crate::recipe::Training;
use crate::train::{self, RunFolder};
use crate::{files, pairs, prepare, translation};

impl Settings for translation::Settings {
    fn product(&self) -> Product {
        Product::Translator
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        let mut inputs = Product::Pairs.inputs(&mut self.pairs);
        inputs.extend(Product::Translator.inputs(&mut self.from));
        inputs
    }

    fn check(&self) -> Result<()> {
        translation::Settings::check(self)
    }

    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome> {
        let seen = translation::train(self, &read_pairs(&self.pairs)?, seed, folder)?;
        Ok(Outcome::default()
            .with_size(seen.pairs, "pairs")
            .with_size(seen.tokens, "tokens seen"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tagger {
    model: PathBuf,
    /// With none, the model is taken as it is.
    #[serde(default)]
    pairs: Vec<PathBuf>,
    random: Option<Architecture>,
    train: Option<Training>,
}

#[derive(Serialize)]
struct Recipe<'a> {
    seed: u64,
    random: Option<Architecture>,
    train: &'a Option<Training>,
}

impl Settings for Tagger {
    fn product(&self) -> Product {
        Product::System
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        let mut inputs = Product::Pairs.inputs(&mut self.pairs);
        inputs.push(Input::File(&mut self.model));
        inputs
    }

    fn check(&self) -> Result<()> {
        ensure!(
            !self.pairs.is_empty() || (self.random.is_none() && self.train.is_none()),
            "`train` and `random` need `pairs`"
        );
        let checked = self.random.as_ref().map_or(Ok(()), Architecture::check);
        checked.map_err(Error::msg)
    }

    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome> {
        if self.pairs.is_empty() {
            files::write_model(folder, &files::read_model(&self.model)?)?;
            return Ok(Outcome::default());
        }
        let [recipe_path, pairs_path, run] =
            ["recipe.toml", prepare::PAIRS, "run"].map(|name| folder.join(name));
        let pairs = read_pairs(&self.pairs)?;
        pairs::write(&pairs_path, &pairs)?;
        let recipe = Recipe {
            seed,
            random: self.random,
            train: &self.train,
        };
        files::write(&recipe_path, toml::to_string(&recipe)?)?;
        let from = self.model.clone();
        train::run(&train::Arguments::going_on(
            recipe_path,
            pairs_path,
            from,
            run.clone(),
        ))?;
        files::write_model(folder, &RunFolder::at(&run).latest()?.0)?;
        Ok(Outcome::default().with_size(pairs.len(), "pairs"))
    }
}
