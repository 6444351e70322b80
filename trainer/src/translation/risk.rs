//! Minimum risk training (Shen and others, 2016), towards MaxMatch's F0.5.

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

/// Corrections of one sentence, and what each would cost.
pub struct Candidates {
    examples: Vec<Example>,
    costs: Vec<f32>,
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
        let costs = targets
            .iter()
            .map(|target| cost(&source.write(target), &gold));
        let costs = costs.chain([0.0]).collect();
        let examples = targets.into_iter().chain([right]).map(|target| Example {
            source: source.tokens.clone(),
            target,
            weights: Vec::new(),
        });
        Candidates {
            examples: examples.collect(),
            costs,
        }
    }

    /// The expected cost, summed over the sentences, and its gradients.
    pub fn gradients(&self, network: &Translator, batch: Vec<Candidates>) -> (f32, Parameters) {
        let all: Vec<_> = batch.iter().flat_map(|set| &set.examples).collect();
        let mut likelihoods = network.log_likelihoods(&all).into_iter();
        let (mut total, mut weighted) = (0.0, Vec::new());
        for Candidates { examples, costs } in batch {
            let own = likelihoods.by_ref().take(costs.len());
            let mut shares: Vec<_> = own.map(|likelihood| self.sharpness * likelihood).collect();
            emend_cpu::math::softmax(&mut shares);
            let risk = emend_cpu::math::dot(&shares, &costs);
            total += risk;
            // The risk's gradient is that of a cross-entropy with these weights.
            for ((mut example, share), cost) in examples.into_iter().zip(shares).zip(costs) {
                let weight = self.sharpness * share * (risk - cost);
                example.weights = vec![weight; example.target.len()];
                weighted.push(example);
            }
        }
        let (_, gradients) = network.gradients(&weighted.iter().collect::<Vec<_>>());
        (total, gradients)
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

/// 1 − F0.5, with one right edit added. Without it a wrong edit would cost no more than none.
fn cost(corrected: &str, gold: &[m2::Sentence]) -> f32 {
    let score = m2::score(&[words(corrected).join(" ")], gold).expect("there is one of each");
    let smoothing = Score {
        correct: 1,
        proposed: 1,
        gold: 1,
    };
    1.0 - (score + smoothing).f_half() as f32
}
