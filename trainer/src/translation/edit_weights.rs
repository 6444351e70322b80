//! The λ of Guha's equation 5.

use emend_network::translator::Token;
use emend_translation::difference;
use serde::{Deserialize, Serialize};

/// How a target token is found to differ from the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// The paper's. After a missing or an extra token, all the rest counts as edited.
    Position,
    /// Only new tokens count, and the one after a deletion, where the network has to skip.
    Aligned,
}

impl Comparison {
    /// `edit_weight` for each edited token of the target, and 1 for the others.
    pub fn weights(self, source: &[Token], target: &[Token], edit_weight: f32) -> Vec<f32> {
        let mut weights = vec![1.0; target.len()];
        match self {
            Self::Position => (0..target.len())
                .filter(|&position| source.get(position) != target.get(position))
                .for_each(|position| weights[position] = edit_weight),
            Self::Aligned => {
                for [_, new] in difference::changes(source, target) {
                    let edited = weights.iter_mut().skip(new.start).take(new.len().max(1));
                    edited.for_each(|weight| *weight = edit_weight);
                }
            }
        }
        weights
    }
}
