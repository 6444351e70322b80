//! How likely given targets are, with all their positions at once.

use burn::tensor::Tensor;

use super::{Token, Translator, fused, grid, longest};
use crate::tensors::{differentiate, indices, tensor};
use crate::{Arithmetic, Parameters};

/// Keeps the logarithm finite.
const LEAST_CHANCE: f32 = 1e-15;

/// Both sequences close with [`Token::END`].
#[derive(Clone, Debug)]
pub struct Example {
    pub source: Vec<Token>,
    pub target: Vec<Token>,
    /// What each target token's cross-entropy counts for.
    pub weights: Vec<f32>,
}

impl Translator {
    /// The weighted cross-entropy of a batch, summed, and its gradients.
    pub fn gradients(&self, batch: &[&Example]) -> (f32, Parameters) {
        differentiate(&self.parameters, |tracked| {
            let network = Self {
                parameters: tracked.clone(),
                ..self.clone()
            };
            let chances = network.log_chances(batch);
            let shape @ [_, padded] = chances.dims();
            let weights = batch.iter().flat_map(|example| {
                (0..padded).map(|position| example.weights.get(position).copied().unwrap_or(0.0))
            });
            (chances * tensor(weights.collect(), shape, &self.device))
                .sum()
                .neg()
        })
    }

    /// The natural logarithm of each target's probability.
    pub fn log_likelihoods(&self, batch: &[&Example]) -> Vec<f32> {
        let chances = self.log_chances(batch);
        let padded = chances.dims()[1];
        let chances: Vec<f32> = chances.to_data().try_into_vec().expect("tensors are f32");
        std::iter::zip(chances.chunks(padded), batch)
            .map(|(row, example)| row[..example.target.len()].iter().sum())
            .collect()
    }

    /// `[examples, longest target]`
    fn log_chances(&self, batch: &[&Example]) -> Tensor<2> {
        let (sources, targets): (Vec<_>, Vec<_>) = batch
            .iter()
            .map(|example| (&example.source[..], &example.target[..]))
            .unzip();
        let (read, written) = (longest(&sources), longest(&targets));
        let rows = batch.len() * written;
        let previous = self.embed(grid(&targets, written, 1));
        let lengths = vec![written; batch.len()];
        let states = self.lstm("decoder", previous.clone(), &lengths, false);
        let cues = self.cue(previous, (0..rows).map(|row| row % written));
        let prediction = self.predict(&self.read(&sources), states, cues);

        let wanted = grid(&targets, written, 0);
        let mut copyable = vec![0.0; rows * read];
        for (row, (flags, &token)) in copyable.chunks_mut(read).zip(&wanted).enumerate() {
            for (flag, &offered) in flags.iter_mut().zip(sources[row / written]) {
                *flag = f32::from(offered == token && self.shape.copying.covers(token));
            }
        }
        let copied =
            (prediction.attention * tensor(copyable, [rows, read], &self.device)).sum_dim(1);
        let symbols = wanted.iter().map(|token| token.symbol as usize).collect();
        let generable = wanted.iter().map(|token| f32::from(token.origin.is_none()));
        let generated = self.chance_of(prediction.query, symbols)
            * tensor(generable.collect(), [rows, 1], &self.device);
        let generates = prediction.copies.clone().neg().add_scalar(1.0);
        (prediction.copies * copied + generates * generated)
            .add_scalar(LEAST_CHANCE)
            .log()
            .reshape([batch.len(), written])
    }

    /// One entry from each row of [`Self::symbol_chances`], as a column.
    fn chance_of(&self, query: Tensor<2>, symbols: Vec<usize>) -> Tensor<2> {
        if self.arithmetic == Arithmetic::Fast {
            let [weight, bias] = ["weight", "bias"].map(|part| self.parameter("symbols", part));
            return fused::chance_of([query, weight, bias], symbols);
        }
        let shape = [symbols.len(), 1];
        self.symbol_chances(query)
            .gather(1, indices(symbols, &self.device).reshape(shape))
    }
}
