use std::collections::HashMap;

use rand_mt::Mt;

use crate::error::{LengthMismatch, same_length};

const LONGEST_NGRAM: usize = 4;

/// The draws move the result by up to a tenth of a point, so we make the same ones as JFLEG's
/// script: this many, each from Python 2's generator with a seed this far from the last.
const DRAWS: u32 = 500;
const SEED_STEP: u32 = 101;

/// Scores tokenised corrections by GLEU, as JFLEG does, from 0 to 1.
///
/// Each item of `references` is one rewrite of the whole corpus. The result is the mean over many
/// seeded draws of one reference for each sentence, and 0 if there are no references.
pub fn gleu(
    hypotheses: &[impl AsRef<str>],
    sources: &[impl AsRef<str>],
    references: &[Vec<impl AsRef<str>>],
) -> Result<f64, LengthMismatch> {
    same_length("the hypothesis", hypotheses.len(), sources.len())?;
    for (index, reference) in references.iter().enumerate() {
        same_length(
            &format!("reference {}", index + 1),
            reference.len(),
            sources.len(),
        )?;
    }

    let against_each_reference = |index: usize| -> Vec<Counts> {
        let (hypothesis, source) = (words(&hypotheses[index]), words(&sources[index]));
        let counts =
            |reference: &Vec<_>| Counts::new(&hypothesis, &source, &words(&reference[index]));
        references.iter().map(counts).collect()
    };
    let sentences: Vec<_> = (0..sources.len()).map(against_each_reference).collect();

    let scores = (0..DRAWS).map(|draw| {
        let mut rng = Mt::new_with_key([draw * SEED_STEP]);
        let drawn = sentences
            .iter()
            .filter_map(|choices| choices.get(index_below(choices.len(), &mut rng)));
        drawn.fold(Counts::default(), Counts::plus).gleu()
    });
    Ok(scores.sum::<f64>() / f64::from(DRAWS))
}

/// Scales a fraction of 53 random bits, as Python 2 does.
fn index_below(count: usize, rng: &mut Mt) -> usize {
    let bits = u128::from(rng.next_u32() >> 5) << 26 | u128::from(rng.next_u32() >> 6);
    ((bits * count as u128) >> 53) as usize
}

fn words(sentence: &impl AsRef<str>) -> Vec<&str> {
    sentence.as_ref().split_whitespace().collect()
}

/// The arrays hold a count for each length of n-gram, from 1.
#[derive(Default)]
struct Counts {
    credited: [usize; LONGEST_NGRAM],
    written: [usize; LONGEST_NGRAM],
    reference_length: usize,
}

impl Counts {
    fn new(hypothesis: &[&str], source: &[&str], reference: &[&str]) -> Self {
        Self {
            credited: std::array::from_fn(|index| credit(hypothesis, source, reference, index + 1)),
            written: std::array::from_fn(|index| hypothesis.len().saturating_sub(index)),
            reference_length: reference.len(),
        }
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            credited: std::array::from_fn(|index| self.credited[index] + other.credited[index]),
            written: std::array::from_fn(|index| self.written[index] + other.written[index]),
            reference_length: self.reference_length + other.reference_length,
        }
    }

    fn gleu(&self) -> f64 {
        if self.credited.contains(&0) {
            return 0.0;
        }
        let log_precisions = std::iter::zip(self.credited, self.written)
            .map(|(credited, written)| (credited as f64 / written as f64).ln());
        let log_brevity = (1.0 - self.reference_length as f64 / self.written[0] as f64).min(0.0);
        (log_brevity + log_precisions.sum::<f64>() / LONGEST_NGRAM as f64).exp()
    }
}

/// The n-grams shared with the reference, less those kept from the source that it did away with.
fn credit(hypothesis: &[&str], source: &[&str], reference: &[&str], length: usize) -> usize {
    let [hypothesis, source, reference] = [hypothesis, source, reference].map(|words| {
        let mut counts = HashMap::<_, usize>::new();
        for ngram in words.windows(length) {
            *counts.entry(ngram).or_default() += 1;
        }
        counts
    });
    let (mut right, mut left_wrong) = (0, 0);
    for (ngram, count) in hypothesis {
        match (reference.get(ngram), source.get(ngram)) {
            (Some(&wanted), _) => right += count.min(wanted),
            (None, Some(&had)) => left_wrong += count.min(had),
            (None, None) => {}
        }
    }
    right.saturating_sub(left_wrong)
}
