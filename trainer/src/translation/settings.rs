//! How a translator is trained.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use emend_network::translator::{Example, Shape};
use emend_translation::{Level, Model, Source, Symbols};
use serde::{Deserialize, Serialize};

use super::edit_weights::Comparison;
use super::model;
use super::risk::Risk;
use crate::pairs::Pair;
use crate::recipe::Training;

const DEFAULT_VOCABULARY: usize = 6000;

/// `docs/experiments.md` explains each.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub pairs: Vec<PathBuf>,
    pub from: Option<PathBuf>,
    pub level: Option<Level>,
    pub vocabulary: Option<NonZeroUsize>,
    pub network: Option<Shape>,
    pub edit_weight: f32,
    pub comparison: Comparison,
    pub risk: Option<Risk>,
    pub steps: NonZeroUsize,
    pub batch_tokens: NonZeroUsize,
    pub batches_a_step: NonZeroUsize,
    pub rate: f64,
    pub warm_up_steps: usize,
    pub decay_share: f64,
    pub weight_decay: f32,
    pub checkpoint_steps: NonZeroUsize,
}

impl Default for Settings {
    fn default() -> Self {
        let count = |count| NonZeroUsize::new(count).expect("the defaults are not zero");
        Self {
            pairs: Vec::new(),
            from: None,
            level: None,
            vocabulary: None,
            network: None,
            edit_weight: 1.0,
            comparison: Comparison::Aligned,
            risk: None,
            steps: count(1000),
            batch_tokens: count(800),
            batches_a_step: count(2),
            rate: 3e-3,
            warm_up_steps: 50,
            decay_share: 0.5,
            weight_decay: 0.01,
            checkpoint_steps: count(200),
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        ensure!(!self.pairs.is_empty(), "`pairs` names no step");
        let mut positive = vec![
            ("edit_weight", self.edit_weight),
            ("rate", self.rate as f32),
        ];
        if let Some(risk) = self.risk {
            positive.push(("risk.candidates", risk.candidates as f32));
            positive.push(("risk.sharpness", risk.sharpness));
        }
        for (name, value) in positive {
            ensure!(value.is_finite() && value > 0.0, "`{name}` must be above 0");
        }
        for (name, value) in [
            ("decay_share", self.decay_share),
            ("weight_decay", self.weight_decay.into()),
        ] {
            ensure!((0.0..=1.0).contains(&value), "`{name}` must be from 0 to 1");
        }
        self.network.unwrap_or_default().check().map_err(Error::msg)
    }

    pub(super) fn first_model(&self, pairs: &[Pair], seed: u64) -> Result<Model> {
        let most = self.vocabulary.map(NonZeroUsize::get);
        let Some(from) = &self.from else {
            let texts = pairs.iter().flat_map(|pair| [&*pair.source, &*pair.target]);
            let level = self.level.unwrap_or_default();
            let symbols = Symbols::count(level, texts, most.unwrap_or(DEFAULT_VOCABULARY));
            return Ok(model::random(
                symbols,
                self.network.unwrap_or_default(),
                seed,
            ));
        };
        let model = model::read(from)?;
        ensure!(
            self.level.is_none_or(|level| level == model.symbols.level)
                && self.network.is_none_or(|shape| shape == model.shape)
                && most.is_none_or(|most| most >= model.symbols.known().len()),
            "`level`, `vocabulary` and `network` cannot differ from those of `from`"
        );
        Ok(model)
    }

    /// Nothing for a pair that is longer than the network reads.
    pub(super) fn example(&self, pair: &Pair, symbols: &Symbols) -> Option<Example> {
        let source = Source::new(&pair.source, symbols);
        let (target, source) = (source.encode(&pair.target), source.tokens);
        let fits = source.len().max(target.len()) <= symbols.level.longest() + 1;
        fits.then(|| Example {
            weights: self.comparison.weights(&source, &target, self.edit_weight),
            source,
            target,
        })
    }

    pub(super) fn optimiser(&self) -> Training {
        Training {
            batch_subwords: self.batch_tokens,
            batches_a_step: self.batches_a_step,
            new_rate: self.rate,
            warm_up_steps: self.warm_up_steps,
            decay_share: self.decay_share,
            weight_decay: self.weight_decay,
            ..Training::default()
        }
    }
}
