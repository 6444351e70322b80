//! The translator's training loop, on the tagger's optimiser and checkpoints.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use emend_network::translator::{Example, Shape, Translator};
use emend_network::{Parameters, download};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::edit_weights::Comparison;
use super::risk::Risk;
use super::source::Source;
use super::stored::Model;
use super::symbols::{Level, Symbols};
use crate::files;
use crate::pairs::Pair;
use crate::recipe::Training;
use crate::train::examples::epoch;
use crate::train::progress::Progress;
use crate::train::state::{Checkpoint, State};
use crate::train::{pace, side_by_side};

const CHECKPOINT: &str = "checkpoint.safetensors";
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
            return Ok(Model::random(
                symbols,
                self.network.unwrap_or_default(),
                seed,
            ));
        };
        let model = Model::read(from)?;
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

    fn gradients(
        &self,
        network: &Translator,
        symbols: &Symbols,
        batch: &[&(&Pair, Example)],
    ) -> (f32, Parameters) {
        let Some(risk) = self.risk else {
            let examples: Vec<_> = batch.iter().map(|(_, example)| example).collect();
            return network.gradients(&examples);
        };
        let candidates = batch
            .iter()
            .map(|(pair, _)| risk.candidates(network, symbols, pair));
        risk.gradients(network, candidates.collect())
    }
}

/// How much a whole run learnt from.
pub struct Seen {
    pub pairs: usize,
    /// Of the targets, counting each time that they come round.
    pub tokens: usize,
}

/// Goes on from the checkpoint in `folder` if there is one, and leaves the translator there.
pub fn train(settings: &Settings, pairs: &[Pair], seed: u64, folder: &Path) -> Result<Seen> {
    let mut model = settings.first_model(pairs, seed)?;
    let examples: Vec<_> = pairs
        .par_iter()
        .filter_map(|pair| Some((pair, settings.example(pair, &model.symbols)?)))
        .collect();
    ensure!(!examples.is_empty(), "no pair is short enough to train on");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let length = |(_, example): &(_, Example)| example.source.len().max(example.target.len());
    let epochs = || epoch(&examples, length, settings.batch_tokens.get(), &mut rng);
    let (steps, together) = (settings.steps.get(), settings.batches_a_step.get());
    let mut batches = std::iter::repeat_with(epochs).flatten();

    let path = folder.join(CHECKPOINT);
    let (mut network, layout, optimiser) = (model.network(), model.layout(), settings.optimiser());
    let mut state = State::new(&resume(&path, &model)?, &network.device);
    let mut progress = Progress::new(state.step, steps, "tokens");
    let mut seen = 0;
    for step in 0..steps {
        let batches: Vec<_> = batches.by_ref().take(together).collect();
        let targets = batches.iter().flatten().map(|(_, example)| &example.target);
        let tokens: usize = targets.map(Vec::len).sum();
        seen += tokens;
        if step < state.step {
            continue;
        }
        network.parameters = state.parameters.clone();
        let (loss, gradients) = side_by_side(&batches, |batch| {
            settings.gradients(&network, &model.symbols, batch)
        });
        // With no other owner, burn updates the tensors in place.
        network.parameters.clear();
        state.update(
            &layout,
            gradients,
            &optimiser,
            pace(step, steps, &optimiser),
        )?;
        progress.advance(tokens, loss);
        if state.step % settings.checkpoint_steps == 0 {
            files::write(&path, state.checkpoint().into_bytes())?;
            progress.report();
        }
    }
    model.weights = download(&state.parameters);
    model.write(folder)?;
    Ok(Seen {
        pairs: examples.len(),
        tokens: seen,
    })
}

fn resume(path: &Path, first: &Model) -> Result<Checkpoint> {
    if !path.exists() {
        return Ok(Checkpoint::first(&first.weights));
    }
    Checkpoint::parse(&files::read(path)?)
        .and_then(|found| first.check_fit(&found.parameters).map(|()| found))
        .with_context(|| format!("{} is damaged; remove it to start again", path.display()))
}
