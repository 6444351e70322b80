//! The training loop.

mod device;
pub mod examples;
pub mod progress;
mod run_folder;
pub mod state;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use device::DeviceChoice;
use emend_engine::Checker;
use emend_model::{Calibration, Lexicon, Model};
use emend_network::{Example, LossWeights, Parameters, Tagger, download};
use progress::Progress;
use rayon::prelude::*;
pub use run_folder::RunFolder;
use run_folder::Settings;
use state::State;

use crate::recipe::{Recipe, Training};
use crate::{files, pairs, prepare, score, start};

#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file
    recipe: PathBuf,
    /// The pairs that `prepare` made, or any file of them
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// The run's folder; a run found there is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Go on from this exported model
    #[arg(long, value_name = "DIR", conflicts_with = "base")]
    from: Option<PathBuf>,
    /// The encoder to adapt: a folder, or a name on huggingface.co
    #[arg(long, default_value = "distilbert/distilroberta-base")]
    base: String,
    #[arg(long, value_enum, default_value = "cpu")]
    device: DeviceChoice,
    /// In place of the recipe's
    #[arg(long)]
    seed: Option<u64>,
    /// Show development scores now and then, from the eval/ in this folder
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Save and stop once the run has made this many steps
    #[arg(long, value_name = "STEP")]
    stop_at: Option<usize>,
}

impl Arguments {
    /// A whole run on the CPU that starts from an exported model.
    pub fn going_on(recipe: PathBuf, pairs: PathBuf, from: PathBuf, out: PathBuf) -> Self {
        Self {
            recipe,
            pairs,
            out,
            from: Some(from),
            base: String::new(),
            device: DeviceChoice::Cpu,
            seed: None,
            data: None,
            stop_at: None,
        }
    }
}

/// One development sentence in this many is scored during a run.
const SCORED_SENTENCES: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub fn run(arguments: &Arguments) -> Result<()> {
    let recipe: Recipe = files::read_toml(&arguments.recipe)?;
    let (seed, training) = (arguments.seed.unwrap_or(recipe.seed), &recipe.train);
    let (device, arithmetic) = arguments.device.open()?;
    let pairs = pairs::read(&arguments.pairs)?;
    let sets = arguments
        .data
        .as_ref()
        .map(|data| score::Development::read(data, SCORED_SENTENCES))
        .transpose()?;
    let folder = RunFolder::at(&arguments.out);
    folder.begin(
        &Settings::new(seed, &files::read(&arguments.pairs)?, training),
        || first_model(arguments, &recipe, seed),
    )?;
    let (model, checkpoint) = folder.latest()?;

    let examples: Vec<_> = pairs
        .par_iter()
        .filter_map(|pair| examples::example(pair, &model))
        .collect();
    ensure!(
        !examples.is_empty(),
        "{} has no pair to train on",
        arguments.pairs.display()
    );
    eprintln!(
        "{} pairs of {} subwords; {} too long",
        examples.len(),
        subwords(&examples),
        pairs.len() - examples.len()
    );
    let batches = examples::batches(&examples, training, seed);
    let steps: Vec<_> = batches.chunks(training.batches_a_step.get()).collect();
    let last = arguments.stop_at.unwrap_or(usize::MAX).min(steps.len());

    let tagger = Tagger::new(&model, &device, arithmetic);
    let layout = model
        .weights
        .architecture
        .parameters(&model.vocabulary.targets);
    let mut state = State::new(&checkpoint, &device);
    let mut progress = Progress::new(state.step, steps.len(), "subwords");
    while state.step < last {
        let batches = steps[state.step];
        let (loss, gradients) = gradients(
            &tagger,
            &state.parameters,
            batches,
            training,
            arguments.device,
        );
        state.update(
            &layout,
            gradients,
            training,
            pace(state.step, steps.len(), training),
        )?;
        progress.advance(subwords(batches.iter().flatten().copied()), loss);
        if state.step % training.checkpoint_steps == 0 || state.step == last {
            folder.save(state.checkpoint())?;
            progress.report();
        }
        if let Some(sets) = &sets
            && (state.step % training.score_steps == 0 || state.step == steps.len())
        {
            let mut current = model.clone();
            current.weights.trained = download(&state.parameters);
            current.calibration = Calibration::default();
            progress.say(&score::brief(&Checker::from_model(current), sets)?);
        }
    }
    Ok(())
}

fn first_model(arguments: &Arguments, recipe: &Recipe, seed: u64) -> Result<Model> {
    match (&arguments.from, recipe.random) {
        (Some(from), None) => files::read_model(from),
        (Some(from), Some(architecture)) => {
            start::random(architecture, files::read_model(from)?.vocabulary, seed)
        }
        (None, Some(_)) => Err(anyhow!(
            "a recipe with [random] needs --from, for the vocabulary"
        )),
        (None, None) => {
            let path = arguments.pairs.with_file_name(prepare::WORDS);
            let words = files::read_text(&path).context(
                "a first stage needs the word list that `prepare` writes beside its pairs",
            )?;
            let lexicon =
                Lexicon::parse(&words).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
            start::adapt(&arguments.base, &recipe.adapt, lexicon, seed)
        }
    }
}

fn subwords<'a>(examples: impl IntoIterator<Item = &'a Example>) -> usize {
    examples
        .into_iter()
        .map(|example| example.input.subwords.len())
        .sum()
}

/// The share of the full learning rate: a warm-up, a flat stretch, and a linear decay.
pub fn pace(step: usize, steps: usize, recipe: &Training) -> f64 {
    let warming = (step + 1) as f64 / recipe.warm_up_steps as f64;
    let cooling = (steps - step) as f64 / (recipe.decay_share * steps as f64);
    warming.min(cooling).min(1.0)
}

/// The loss and the gradients of a step's batches, summed in their order.
fn gradients(
    tagger: &Tagger,
    parameters: &Parameters,
    batches: &[Vec<&Example>],
    recipe: &Training,
    device: DeviceChoice,
) -> (f32, Parameters) {
    let weights = LossWeights {
        edit: recipe.edit_weight,
        word: recipe.word_weight,
    };
    let of_batch = |batch: &Vec<&Example>| tagger.gradients(parameters, batch, weights);
    match device {
        DeviceChoice::Cpu => side_by_side(batches, of_batch),
        DeviceChoice::Wgpu | DeviceChoice::Cuda => sum(batches.iter().map(of_batch)),
    }
}

/// Most of burn's CPU operations use one core, so each batch gets a thread.
pub fn side_by_side<B: Sync>(
    batches: &[B],
    of_batch: impl Fn(&B) -> (f32, Parameters) + Sync,
) -> (f32, Parameters) {
    thread::scope(|scope| {
        let threads: Vec<_> = batches
            .iter()
            .map(|batch| scope.spawn(|| of_batch(batch)))
            .collect();
        let results = threads
            .into_iter()
            .map(|thread| thread.join().expect("a batch does not panic"));
        sum(results)
    })
}

fn sum(results: impl Iterator<Item = (f32, Parameters)>) -> (f32, Parameters) {
    let mut total = (0.0, Parameters::new());
    for (loss, gradients) in results {
        total.0 += loss;
        for (name, gradient) in gradients {
            let sum = total
                .1
                .remove(&name)
                .into_iter()
                .fold(gradient, |gradient, sum| gradient + sum);
            total.1.insert(name, sum);
        }
    }
    total
}
