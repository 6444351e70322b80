//! An LSTM encoder-decoder with attention, which translates a sentence into its correction.
//!
//! A gate shares each step's probability between generating a symbol and copying the source token
//! that the attention points at. The decoder is not fed its own attention, so in training only the
//! recurrence goes step by step, and all else runs once for the whole batch.

mod decoding;
#[cfg(feature = "train")]
mod fused;
mod layers;
#[cfg(feature = "train")]
mod likelihood;
mod shape;

use burn::tensor::activation::{sigmoid, softmax};
use burn::tensor::{Device, Tensor};

use crate::tensors::tensor;
use crate::{Arithmetic, Parameters};
pub use decoding::{Chances, Decoder};
#[cfg(feature = "train")]
pub use likelihood::Example;
pub use shape::{Copying, EMBEDDINGS, Encoder, Shape};

/// A word or a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token {
    /// Its row of the embeddings. Unknown tokens share rows.
    pub symbol: u32,
    /// For an unknown token that the source has: where it first stands there.
    pub origin: Option<u32>,
}

impl Token {
    /// Closes every sequence, and stands for what comes before its first token.
    pub const END: Self = Self::known(0);

    pub const fn known(symbol: u32) -> Self {
        Self {
            symbol,
            origin: None,
        }
    }
}

#[derive(Clone)]
pub struct Translator {
    pub shape: Shape,
    pub parameters: Parameters,
    pub arithmetic: Arithmetic,
    pub device: Device,
}

/// The encoder's reading of a batch, each `[sentences, padded, …]`.
struct Memory {
    keys: Tensor<3>,
    values: Tensor<3>,
    /// `[sentences, 1, padded]`, very low at the padding.
    penalties: Tensor<3>,
}

/// A row for each target position.
struct Prediction {
    attention: Tensor<2>,
    /// To be compared with the embeddings.
    query: Tensor<2>,
    /// The chance of copying, and not generating.
    copies: Tensor<2>,
}

const MASKED: f32 = -1e4;

impl Translator {
    fn read(&self, sources: &[&[Token]]) -> Memory {
        let lengths: Vec<_> = sources.iter().map(|source| source.len()).collect();
        let (count, padded) = (sources.len(), longest(sources));
        let embedded = self.embed(grid(sources, padded, 0));
        let mut states = vec![self.lstm("forward", embedded.clone(), &lengths, false)];
        if self.shape.encoder == Encoder::TwoWay {
            states.push(self.lstm("backward", embedded.clone(), &lengths, true));
        }
        let states = Tensor::cat(states, 1);
        let previous = self.embed(grid(sources, padded, 1));
        let keys = self.linear("key", states.clone())
            + self.cue(previous, (0..count * padded).map(|row| row % padded));
        let values = Tensor::cat(vec![states, embedded], 1);
        let penalties = lengths.iter().flat_map(|&length| {
            (0..padded).map(move |position| if position < length { 0.0 } else { MASKED })
        });
        Memory {
            keys: by_sentence(keys, count),
            values: by_sentence(values, count),
            penalties: tensor(penalties.collect(), [count, 1, padded], &self.device),
        }
    }

    /// Each sentence of `memory` has an equal run of the rows of `states` and `cues`.
    fn predict(&self, memory: &Memory, states: Tensor<2>, cues: Tensor<2>) -> Prediction {
        let ([count, padded, width], rows) = (memory.values.dims(), states.dims()[0]);
        let scale = (self.shape.embedding as f32).sqrt().recip();
        let queries = (self.linear("query", states.clone()) + cues).mul_scalar(scale);
        let scores = by_sentence(queries, count).matmul(memory.keys.clone().swap_dims(1, 2));
        let attention = softmax(scores + memory.penalties.clone(), 2);
        let context = attention.clone().matmul(memory.values.clone());
        let both = Tensor::cat(vec![states, context.reshape([rows, width])], 1);
        let hidden = self.gelu(self.linear("combine", both));
        Prediction {
            attention: attention.reshape([rows, padded]),
            query: self.linear("output", hidden.clone()),
            copies: sigmoid(self.linear("gate", hidden)),
        }
    }
}

fn longest(sequences: &[&[Token]]) -> usize {
    let lengths = sequences.iter().map(|sequence| sequence.len());
    lengths.max().unwrap_or(0)
}

/// The sequences one after another, each moved right by `delay` and filled up to `padded`.
fn grid(sequences: &[&[Token]], padded: usize, delay: usize) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(sequences.len() * padded);
    for sequence in sequences {
        let at = |position: usize| sequence.get(position.checked_sub(delay)?).copied();
        tokens.extend((0..padded).map(|position| at(position).unwrap_or(Token::END)));
    }
    tokens
}

fn by_sentence(rows: Tensor<2>, sentences: usize) -> Tensor<3> {
    let [count, width] = rows.dims();
    rows.reshape([sentences, count / sentences, width])
}
