//! From pairs to the batches of each step.

use emend_model::{Model, Sentence, Tags, Targets, WordList};
use emend_network::{Example, Replacement};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::pairs::Pair;
use crate::recipe::Training;

/// The example for a pair, unless it is empty or longer than the network reads.
pub fn example(pair: &Pair, model: &Model) -> Option<Example> {
    let (vocabulary, positions) = (&model.vocabulary, model.weights.architecture.positions);
    let (source, target) = (Sentence::new(&pair.source), Sentence::new(&pair.target));
    let input = vocabulary.input(&vocabulary.encode(&source));
    if source.tokens.is_empty() || input.subwords.len().max(target.tokens.len()) > positions {
        return None;
    }
    let tags = Tags::between(&source, &target, &vocabulary.lexicon);
    let Targets {
        replacements,
        insertions,
    } = &vocabulary.targets;
    let replacement = |(token, (_, word)): (usize, &(_, Option<String>))| {
        let ruled_out = Some(replacements.class(&source.word(token).to_lowercase()))
            .filter(|&class| class != WordList::UNKNOWN);
        Some(Replacement {
            token,
            class: replacements.class(word.as_ref()?),
            ruled_out,
        })
    };
    Some(Example {
        input,
        operations: tags
            .operations
            .iter()
            .map(|(operation, _)| *operation)
            .collect(),
        insertions: tags
            .insertions
            .iter()
            .map(|word| {
                word.as_ref()
                    .map_or(Targets::NO_INSERTION, |word| insertions.class(word))
            })
            .collect(),
        replacements: tags
            .operations
            .iter()
            .enumerate()
            .filter_map(replacement)
            .collect(),
    })
}

/// Every batch of the run, in order. A batch holds examples of one length, or nearly, so that
/// little is padding. The order depends only on the arguments, which is what lets a run resume.
pub fn batches<'a>(examples: &'a [Example], recipe: &Training, seed: u64) -> Vec<Vec<&'a Example>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let length = |example: &Example| example.input.subwords.len();
    (0..recipe.epochs.get())
        .flat_map(|_| epoch(examples, length, recipe.batch_subwords.get(), &mut rng))
        .collect()
}

/// Each example once, in batches that stay within `budget` when padded to their longest.
pub fn epoch<'a, T>(
    examples: &'a [T],
    length: impl Fn(&T) -> usize,
    budget: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<Vec<&'a T>> {
    let mut sorted: Vec<_> = examples.iter().collect();
    sorted.shuffle(rng);
    sorted.sort_by_key(|example| length(example));
    let mut epoch: Vec<Vec<_>> = Vec::new();
    for example in sorted {
        match epoch
            .last_mut()
            .filter(|batch| (batch.len() + 1) * length(example) <= budget)
        {
            Some(batch) => batch.push(example),
            None => epoch.push(vec![example]),
        }
    }
    epoch.shuffle(rng);
    epoch
}
