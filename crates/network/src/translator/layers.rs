//! The network's parts, in burn's own operations or fused for the CPU.

use burn::tensor::Tensor;
use burn::tensor::activation::{gelu, sigmoid, softmax};

use super::{Token, Translator};
use crate::Arithmetic;
use crate::tensors::{indices, tensor};

/// An LSTM's output and its cell, with a row for each sequence.
pub(super) type Recurrence = [Tensor<2>; 2];

/// Added to the forget gate, so that a new LSTM starts out remembering.
pub(super) const FORGET_BIAS: f32 = 1.0;

/// The slowest wave of the position code turns by a radian in about this many tokens.
const LONGEST_WAVE: f32 = 100.0;

/// Keeps the cue weak enough for training to overrule it after an edit.
const CUE_STRENGTH: f32 = 0.7;

impl Translator {
    pub(super) fn parameter(&self, layer: &str, part: &str) -> Tensor<2> {
        self.parameters[&format!("{layer}.{part}")].clone()
    }

    pub(super) fn linear(&self, layer: &str, input: Tensor<2>) -> Tensor<2> {
        let [weight, bias] = ["weight", "bias"].map(|part| self.parameter(layer, part));
        match self.arithmetic {
            Arithmetic::Float => input.matmul(weight.transpose()) + bias,
            #[cfg(feature = "train")]
            Arithmetic::Fast => super::fused::linear(input, weight, bias),
        }
    }

    pub(super) fn gelu(&self, input: Tensor<2>) -> Tensor<2> {
        match self.arithmetic {
            Arithmetic::Float => gelu(input),
            #[cfg(feature = "train")]
            Arithmetic::Fast => crate::fast::gelu(input),
        }
    }

    pub(super) fn embed(&self, tokens: Vec<Token>) -> Tensor<2> {
        let symbols = tokens.iter().map(|token| token.symbol as usize);
        self.parameter("symbols", "weight")
            .select(0, indices(symbols, &self.device))
            .mul_scalar((self.shape.embedding as f32).sqrt())
    }

    /// The token before a position, and the position. Keys and queries both have this added, so
    /// that from the first step the attention looks just past the token that was last written.
    pub(super) fn cue(
        &self,
        previous: Tensor<2>,
        positions: impl Iterator<Item = usize>,
    ) -> Tensor<2> {
        let shape @ [_, width] = previous.dims();
        let speeds: Vec<_> = (0..width / 2)
            .map(|wave| LONGEST_WAVE.powf(-2.0 * wave as f32 / width as f32))
            .collect();
        let code = positions.flat_map(|position| {
            let angles = speeds.iter().map(move |speed| speed * position as f32);
            angles.flat_map(|angle| [angle.sin(), angle.cos()])
        });
        (previous + tensor(code.collect(), shape, &self.device)).mul_scalar(CUE_STRENGTH)
    }

    /// The state at each row of `inputs`, which holds one padded sequence after another.
    pub(super) fn lstm(
        &self,
        layer: &str,
        inputs: Tensor<2>,
        lengths: &[usize],
        is_backward: bool,
    ) -> Tensor<2> {
        let (count, rows) = (lengths.len(), inputs.dims()[0]);
        let padded = rows / count;
        // Padding comes last in either direction, so that no real state depends on it.
        let row_read = |turn: usize| {
            let (time, sequence) = (turn / count, turn % count);
            let position = match is_backward && time < lengths[sequence] {
                true => lengths[sequence] - 1 - time,
                false => time,
            };
            sequence * padded + position
        };
        let mut turns = vec![0; rows];
        (0..rows).for_each(|turn| turns[row_read(turn)] = turn);

        let by_time = inputs.select(0, indices((0..rows).map(row_read), &self.device));
        let projected = self.linear(layer, by_time);
        let states = match self.arithmetic {
            #[cfg(feature = "train")]
            Arithmetic::Fast => {
                super::fused::lstm(projected, self.parameter(layer, "recurrent"), count)
            }
            Arithmetic::Float => {
                let mut recurrence = self.at_rest(layer, count);
                let states = (0..padded).map(|time| {
                    let now = projected.clone().narrow(0, time * count, count);
                    recurrence = self.lstm_step(layer, now, recurrence.clone());
                    recurrence[0].clone()
                });
                Tensor::cat(states.collect(), 0)
            }
        };
        states.select(0, indices(turns, &self.device))
    }

    pub(super) fn at_rest(&self, layer: &str, sequences: usize) -> Recurrence {
        let [_, width] = self.parameter(layer, "recurrent").dims();
        let zeros = Tensor::zeros([sequences, width], &self.device);
        [zeros.clone(), zeros]
    }

    pub(super) fn lstm_step(
        &self,
        layer: &str,
        projected: Tensor<2>,
        [state, cell]: Recurrence,
    ) -> Recurrence {
        let width = state.dims()[1];
        let gates = projected + state.matmul(self.parameter(layer, "recurrent").transpose());
        let [input, forget, output, candidate] =
            [0, 1, 2, 3].map(|gate| gates.clone().narrow(1, gate * width, width));
        let cell =
            sigmoid(forget.add_scalar(FORGET_BIAS)) * cell + sigmoid(input) * candidate.tanh();
        [sigmoid(output) * cell.clone().tanh(), cell]
    }

    /// `[rows, symbols]`
    pub(super) fn symbol_chances(&self, query: Tensor<2>) -> Tensor<2> {
        softmax(self.linear("symbols", query), 1)
    }
}
