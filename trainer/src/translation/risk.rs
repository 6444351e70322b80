//! Minimum risk training (Shen and others, 2016), towards MaxMatch's F0.5.

use emend_cpu::math::{dot, softmax};
use emend_eval::m2::{self, GoldEdit, Score};
use emend_network::Parameters;
use emend_network::translator::{Example, Translator};
use emend_translation::{Search, Source, Symbols, difference};
use serde::{Deserialize, Serialize};

use super::on_cpu;
use crate::pairs::Pair;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Risk {
    /// How many of the network's own corrections stand beside the right one.
    pub candidates: usize,
    /// The power to which their probabilities are raised before they are shared out.
    pub sharpness: f32,
}

impl Default for Risk {
    fn default() -> Self {
        Self {
            candidates: 5,
            sharpness: 0.5,
        }
    }
}

/// Corrections of one sentence, and how each would score.
pub struct Candidates {
    examples: Vec<Example>,
    scores: Vec<Score>,
}

impl Risk {
    pub fn candidates(&self, network: &Translator, symbols: &Symbols, pair: &Pair) -> Candidates {
        let (source, gold) = (Source::new(&pair.source, symbols), annotate(pair));
        let search = Search {
            beam: self.candidates,
            ..Search::default()
        };
        let right = source.encode(&pair.target);
        let mut targets = on_cpu(search.run(network, &source, &()));
        targets.retain(|target| *target != right);
        targets.push(right);
        let score = |target: &Vec<_>| {
            let corrected = words(&source.write(target)).join(" ");
            m2::score(&[corrected], &gold).expect("there is one of each")
        };
        let scores = targets.iter().map(score).collect();
        let examples = targets.into_iter().map(|target| Example {
            source: source.tokens.clone(),
            target,
            weights: Vec::new(),
        });
        Candidates {
            examples: examples.collect(),
            scores,
        }
    }

    /// The batch's risk, once for each of its sentences, and its gradients.
    pub fn gradients(&self, network: &Translator, batch: Vec<Candidates>) -> (f32, Parameters) {
        let all: Vec<_> = batch.iter().flat_map(|set| &set.examples).collect();
        let mut likelihoods = network.log_likelihoods(&all).into_iter();
        let share_out = |set: &Candidates| {
            let own = likelihoods.by_ref().take(set.scores.len());
            let mut shares: Vec<_> = own.map(|likelihood| self.sharpness * likelihood).collect();
            softmax(&mut shares);
            shares
        };
        let shares: Vec<_> = batch.iter().map(share_out).collect();
        let scores = batch.iter().flat_map(|set| set.scores.iter().copied());
        let expected = Expected::new(shares.iter().flatten().copied().zip(scores));
        let (sentences, mut weighted) = (batch.len() as f32, Vec::new());
        for (Candidates { examples, scores }, shares) in batch.into_iter().zip(shares) {
            let costs: Vec<_> = scores.iter().map(|&score| expected.cost(score)).collect();
            let mean = dot(&shares, &costs);
            // The risk's gradient is that of a cross-entropy with these weights.
            for ((mut example, share), cost) in examples.into_iter().zip(shares).zip(costs) {
                let weight = sentences * self.sharpness * share * (mean - cost);
                example.weights = vec![weight; example.target.len()];
                weighted.push(example);
            }
        }
        let (_, gradients) = network.gradients(&weighted.iter().collect::<Vec<_>>());
        (sentences * expected.risk(), gradients)
    }
}

/// The counts of edits that a whole batch is expected to have.
///
/// M2 pools the counts of all sentences, so a weak system gains by edits that are mostly wrong.
/// The mean of each sentence's own F0.5 punishes those edits, and so teaches the network to copy.
pub(super) struct Expected {
    correct: f32,
    proposed: f32,
    gold: f32,
}

impl Expected {
    /// From each candidate's share of its sentence, and its score.
    pub(super) fn new(candidates: impl IntoIterator<Item = (f32, Score)>) -> Self {
        // Without one right edit to start from, a wrong one in correct text would cost nothing.
        let (mut correct, mut proposed, mut gold) = (1.0, 1.0, 1.0);
        for (share, score) in candidates {
            correct += share * score.correct as f32;
            proposed += share * score.proposed as f32;
            gold += share * score.gold as f32;
        }
        Self {
            correct,
            proposed,
            gold,
        }
    }

    /// 1 − F0.5.
    pub(super) fn risk(&self) -> f32 {
        1.0 - 5.0 * self.correct / self.denominator()
    }

    /// How fast the risk grows with the share of a candidate that scores so.
    pub(super) fn cost(&self, score: Score) -> f32 {
        let added = (4 * score.proposed + score.gold) as f32;
        ((1.0 - self.risk()) * added - 5.0 * score.correct as f32) / self.denominator()
    }

    fn denominator(&self) -> f32 {
        4.0 * self.proposed + self.gold
    }
}

/// M2 parts tokens by white space, which inline code may hold.
fn words(text: &str) -> Vec<String> {
    let tokens = emend_text::tokens(text).into_iter();
    tokens
        .map(|token| token.span.slice(text).replace(char::is_whitespace, "_"))
        .collect()
}

fn annotate(pair: &Pair) -> Vec<m2::Sentence> {
    let (source, target) = (words(&pair.source), words(&pair.target));
    let mut gold = m2::parse("S _\n").expect("this is a sentence without edits");
    let changes = difference::changes(&source, &target).into_iter();
    gold[0].annotations[0].edits = changes
        .map(|[range, new]| GoldEdit {
            range,
            kind: String::new(),
            corrections: vec![target[new].to_vec()],
        })
        .collect();
    gold[0].tokens = source;
    gold
}
