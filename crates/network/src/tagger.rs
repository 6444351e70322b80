//! The whole network for training: embeddings, encoder, heads and the edit-weighted loss.

use std::sync::Arc;

use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Int, Tensor};
use emend_cpu::Nibbles;
use emend_model::{Hint, Input, Model, Operation, SUBWORD_TABLE, Targets};

use crate::encoder::{Frozen, matrix};
use crate::tensors::{self, differentiate, tensor};
use crate::{Arithmetic, Network, Parameters, fast};

/// A sentence, and the class that each head should give.
#[derive(Clone, Debug)]
pub struct Example {
    pub input: Input,
    /// For each token.
    pub operations: Vec<Operation>,
    /// For each gap.
    pub insertions: Vec<usize>,
    pub replacements: Vec<Replacement>,
}

#[derive(Clone, Copy, Debug)]
pub struct Replacement {
    pub token: usize,
    pub class: usize,
    /// The class of the word that stands there, which the head need not learn to avoid.
    pub ruled_out: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct LossWeights {
    /// Λ: how many unchanged tokens or gaps an edited one counts for.
    pub edit: f32,
    /// Of the choice of a replacement.
    pub word: f32,
}

/// A row for each token, gap and replacement of a batch, in order.
pub struct Logits {
    pub operations: Tensor<2>,
    pub insertions: Tensor<2>,
    pub replacements: Option<Tensor<2>>,
}

pub struct Tagger {
    network: Network,
    /// Stays off the device: a batch needs a few hundred of its rows.
    subwords: Nibbles,
    /// `[width, replacements]`
    words: Tensor<2>,
}

impl Tagger {
    pub fn new(model: &Model, device: &Device, arithmetic: Arithmetic) -> Self {
        let freeze = |values: Vec<f32>, inputs| match arithmetic {
            Arithmetic::Float => Frozen::Float(Box::new(matrix(values, inputs, device))),
            Arithmetic::Fast => Frozen::Integer(Arc::new(fast::Product::new(&values, inputs))),
        };
        let network = Network {
            fused: arithmetic == Arithmetic::Fast,
            ..Network::with_frozen(&model.weights, device, freeze)
        };
        let subwords = model.weights.frozen[SUBWORD_TABLE].clone();
        let mut words = vec![0.0; model.vocabulary.targets.replacements.len() * subwords.columns];
        for (class, row) in words.chunks_mut(subwords.columns).enumerate() {
            model.vocabulary.embed_replacement(class, &subwords, row);
        }
        Self {
            network,
            words: matrix(words, subwords.columns, device),
            subwords,
        }
    }

    /// The summed loss of a batch, and its gradient for each parameter that it depends on.
    pub fn gradients(
        &self,
        parameters: &Parameters,
        batch: &[&Example],
        weights: LossWeights,
    ) -> (f32, Parameters) {
        differentiate(parameters, |tracked| {
            self.loss(self.logits(tracked, batch), batch, weights)
        })
    }

    pub fn logits(&self, parameters: &Parameters, batch: &[&Example]) -> Logits {
        let network = Network {
            parameters: parameters.clone(),
            ..self.network.clone()
        };
        let lengths: Vec<_> = batch
            .iter()
            .map(|example| example.input.subwords.len())
            .collect();
        let padded = lengths.iter().copied().max().unwrap_or(0);
        let hidden = network.encode(self.embed(&network, batch, padded), &lengths);

        let states = |positions: &dyn Fn(&Example) -> Vec<usize>| {
            let rows = batch.iter().enumerate().flat_map(|(index, example)| {
                positions(example)
                    .into_iter()
                    .map(move |position| index * padded + position)
            });
            hidden.clone().select(0, self.indices(rows))
        };
        let linear = |name: &str, input: Tensor<2>| {
            input.matmul(network.parameter(name, "weight").transpose())
                + network.parameter(name, "bias")
        };
        let classify = |name: &str, input| {
            linear(
                &format!("{name}.output"),
                network.gelu(linear(&format!("{name}.hidden"), input)),
            )
        };
        let left = states(&|example| example.input.anchors[..example.insertions.len()].to_vec());
        let right = states(&|example| example.input.anchors[1..].to_vec());
        let replaces = batch.iter().any(|example| !example.replacements.is_empty());
        Logits {
            operations: classify(
                "operation",
                states(&|example| example.input.anchors[1..=example.operations.len()].to_vec()),
            ),
            insertions: classify("insertion", Tensor::cat(vec![left, right], 1)),
            replacements: replaces.then(|| {
                let replaced = states(&|example| {
                    example
                        .replacements
                        .iter()
                        .map(|replacement| example.input.anchors[replacement.token + 1])
                        .collect()
                });
                let query = network.norm(
                    "replacement.norm",
                    network.gelu(linear("replacement.hidden", replaced)),
                );
                let words = match network.fused {
                    true => fast::times_constant(query, &self.words),
                    false => query.matmul(self.words.clone()),
                };
                words + network.parameter("replacement.words", "bias")
            }),
        }
    }

    /// `[sequences × padded, width]`
    fn embed(&self, network: &Network, batch: &[&Example], padded: usize) -> Tensor<2> {
        let (rows, width, device) = (batch.len() * padded, self.subwords.columns, &network.device);
        let (mut subwords, mut hints) = (vec![0.0; rows * width], vec![0.0; rows * Hint::COUNT]);
        for (index, example) in batch.iter().enumerate() {
            for (row, subword) in (index * padded..).zip(&example.input.subwords) {
                self.subwords
                    .add_row(subword.id as usize, &mut subwords[row * width..][..width]);
                hints[row * Hint::COUNT + usize::from(subword.hint)] = 1.0;
            }
        }
        let positions = network
            .parameter("embeddings", "positions")
            .select(0, self.indices((0..rows).map(|row| row % padded)));
        let hints = tensor(hints, [rows, Hint::COUNT], device)
            .matmul(network.parameter("embeddings", "hints"));
        network.norm(
            "embeddings.norm",
            tensor(subwords, [rows, width], device) + positions + hints,
        )
    }

    fn loss(&self, logits: Logits, batch: &[&Example], weights: LossWeights) -> Tensor<1> {
        let weighted = |class: usize, unchanged: usize| {
            (
                class,
                if class == unchanged {
                    1.0
                } else {
                    weights.edit
                },
            )
        };
        let operations = batch
            .iter()
            .flat_map(|example| &example.operations)
            .map(|&operation| weighted(operation as usize, Operation::Keep as usize));
        let insertions = batch
            .iter()
            .flat_map(|example| &example.insertions)
            .map(|&class| weighted(class, Targets::NO_INSERTION));
        let loss = self.cross_entropy(logits.operations, operations)
            + self.cross_entropy(logits.insertions, insertions);
        let Some(words) = logits.replacements else {
            return loss;
        };

        let replacements = batch.iter().flat_map(|example| &example.replacements);
        let shape @ [rows, classes] = words.dims();
        let mut penalties = vec![0.0; rows * classes];
        for (row, replacement) in penalties.chunks_mut(classes).zip(replacements.clone()) {
            if let Some(class) = replacement.ruled_out {
                row[class] = -1e4;
            }
        }
        let words = words + tensor(penalties, shape, &self.network.device);
        loss + self.cross_entropy(
            words,
            replacements.map(|replacement| (replacement.class, weights.word)),
        )
    }

    /// `targets` has the right class and the weight of each row.
    fn cross_entropy(
        &self,
        logits: Tensor<2>,
        targets: impl Iterator<Item = (usize, f32)>,
    ) -> Tensor<1> {
        let (classes, weights): (Vec<_>, Vec<_>) = targets.unzip();
        let shape = [classes.len(), 1];
        let likelihoods = log_softmax(logits, 1).gather(1, self.indices(classes).reshape(shape));
        (likelihoods * tensor(weights, shape, &self.network.device))
            .sum()
            .neg()
    }

    fn indices(&self, indices: impl IntoIterator<Item = usize>) -> Tensor<1, Int> {
        tensors::indices(indices, &self.network.device)
    }
}
