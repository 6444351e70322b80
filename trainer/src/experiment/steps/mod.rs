//! The kinds of step.

mod assembled;
mod classic;
mod data;
mod neural;
mod scoring;

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use toml::Table;

use super::inputs::{Input, Product};
use crate::recipe::Preparation;
use crate::translation;

/// The settings of one kind of step.
pub trait Settings {
    fn product(&self) -> Product;

    fn inputs(&mut self) -> Vec<Input<'_>>;

    /// Finds a bad value before any time is spent.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn is_development(&self) -> bool {
        false
    }

    /// By now each input is a real path. `folder` may hold the work of a run that was stopped.
    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome>;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Prepare(Preparation),
    Corpus(data::Corpus),
    LanguageModel(classic::Ngrams),
    Analyser(classic::Analysis),
    Classic(classic::Classic),
    Translator(translation::Settings),
    Tagger(neural::Tagger),
    Search(assembled::Searching),
    Pipeline(assembled::Pipeline),
    M2(scoring::MaxMatch),
    Hoo(scoring::Hoo),
}

impl Step {
    pub fn parse(written: &Table) -> Result<Self> {
        let mut settings = written.clone();
        let kind = settings.remove("kind");
        let kind = kind.as_ref().and_then(|kind| kind.as_str());
        let kind = kind.context("a step needs a `kind`, or to be `like` another")?;
        // With serde's own tags, an error would not say which key it is about.
        let tagged = Table::from_iter([(kind.to_owned(), settings.into())]);
        let mut step: Self = toml::Value::Table(tagged).try_into()?;
        step.settings().check()?;
        Ok(step)
    }

    /// Its kind, and all its settings.
    pub fn describe(&self) -> Result<(String, serde_json::Value)> {
        // By way of text, an `f32` keeps the digits that it was written with.
        let tagged: serde_json::Map<_, _> = serde_json::from_str(&serde_json::to_string(self)?)?;
        tagged.into_iter().next().context("a step has a kind")
    }

    pub fn settings(&mut self) -> &mut dyn Settings {
        match self {
            Self::Prepare(settings) => settings,
            Self::Corpus(settings) => settings,
            Self::LanguageModel(settings) => settings,
            Self::Analyser(settings) => settings,
            Self::Classic(settings) => settings,
            Self::Translator(settings) => settings,
            Self::Tagger(settings) => settings,
            Self::Search(settings) => settings,
            Self::Pipeline(settings) => settings,
            Self::M2(settings) => settings,
            Self::Hoo(settings) => settings,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// How much data it took, by unit.
    pub sizes: Vec<(String, usize)>,
    /// In per cent.
    pub measures: Vec<(String, f64)>,
    /// Precision, recall and F, in per cent, if it is a score.
    pub headline: Option<[f64; 3]>,
    /// A few sentences, before and after.
    pub samples: Vec<[String; 2]>,
}

impl Outcome {
    pub fn merit(&self) -> f64 {
        self.headline.map_or(0.0, |[_, _, f]| f)
    }

    fn with_size(mut self, count: usize, unit: &str) -> Self {
        self.sizes.push((unit.to_owned(), count));
        self
    }

    fn with_share(mut self, name: &str, share: f64) -> Self {
        self.measures.push((name.to_owned(), 100.0 * share));
        self
    }

    /// Takes the first few that differ.
    fn with_samples<'a>(mut self, pairs: impl Iterator<Item = [&'a str; 2]>) -> Self {
        let changed = pairs.filter(|[before, after]| before != after).take(5);
        self.samples = changed.map(|pair| pair.map(str::to_owned)).collect();
        self
    }
}
