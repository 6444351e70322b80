//! The translator's training loop, on the tagger's optimiser and checkpoints.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use emend_network::translator::{Example, Translator};
use emend_network::{Parameters, download};
use emend_translation::{Model, Symbols};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::model;
use super::settings::Settings;
use crate::files;
use crate::pairs::Pair;
use crate::train::examples::epoch;
use crate::train::progress::Progress;
use crate::train::state::{Checkpoint, State};
use crate::train::{pace, side_by_side};

const CHECKPOINT: &str = "checkpoint.safetensors";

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
    let (mut network, layout, optimiser) =
        (model::network(&model), model.layout(), settings.optimiser());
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
            gradients(settings, &network, &model.symbols, batch)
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
    model::write(folder, &model)?;
    Ok(Seen {
        pairs: examples.len(),
        tokens: seen,
    })
}

fn gradients(
    settings: &Settings,
    network: &Translator,
    symbols: &Symbols,
    batch: &[&(&Pair, Example)],
) -> (f32, Parameters) {
    let Some(risk) = settings.risk else {
        let examples: Vec<_> = batch.iter().map(|(_, example)| example).collect();
        return network.gradients(&examples);
    };
    let candidates = batch
        .iter()
        .map(|(pair, _)| risk.candidates(network, symbols, pair));
    risk.gradients(network, candidates.collect())
}

fn resume(path: &Path, first: &Model) -> Result<Checkpoint> {
    if !path.exists() {
        return Ok(Checkpoint::first(&first.weights));
    }
    Checkpoint::parse(&files::read(path)?)
        .and_then(|found| first.check_fit(&found.parameters).map(|()| found))
        .with_context(|| format!("{} is damaged; remove it to start again", path.display()))
}
