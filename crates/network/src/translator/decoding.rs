//! The decoder one step at a time, for all the hypotheses of a search at once.

use std::iter::{repeat_n, zip};

use burn::tensor::Tensor;

use super::layers::Recurrence;
use super::{Memory, Token, Translator};
use crate::Arithmetic;
use crate::tensors::indices;

pub struct Decoder<'a> {
    network: Translator,
    source: &'a [Token],
    memory: Memory,
    recurrence: Recurrence,
    position: usize,
}

/// The probability of each token that can come next in one hypothesis.
pub struct Chances {
    /// By symbol.
    known: Vec<f32>,
    unknown: Vec<(Token, f32)>,
}

impl Chances {
    pub fn iter(&self) -> impl Iterator<Item = (Token, f32)> {
        let known = zip(0.., &self.known).map(|(symbol, &chance)| (Token::known(symbol), chance));
        known.chain(self.unknown.iter().copied())
    }

    fn add(&mut self, token: Token, chance: f32) {
        if token.origin.is_none() {
            self.known[token.symbol as usize] += chance;
        } else if let Some((_, sum)) = self.unknown.iter_mut().find(|(seen, _)| *seen == token) {
            *sum += chance;
        } else {
            self.unknown.push((token, chance));
        }
    }
}

impl<'a> Decoder<'a> {
    /// Starts with one hypothesis, whose last token counts as [`Token::END`].
    pub fn new(network: &Translator, source: &'a [Token]) -> Self {
        // The fused layers are made for large batches and for gradients.
        let network = Translator {
            arithmetic: Arithmetic::Float,
            ..network.clone()
        };
        Self {
            source,
            memory: network.read(&[source]),
            recurrence: network.at_rest("decoder", 1),
            position: 0,
            network,
        }
    }

    /// Takes each new hypothesis as the index of the one that it extends, and its last token.
    pub async fn advance(&mut self, hypotheses: &[(usize, Token)]) -> Result<Vec<Chances>, String> {
        let network = &self.network;
        let (parents, tokens): (Vec<_>, Vec<_>) = hypotheses.iter().copied().unzip();
        let parents = indices(parents, &network.device);
        let inherited = self
            .recurrence
            .clone()
            .map(|rows| rows.select(0, parents.clone()));
        let previous = network.embed(tokens);
        let projected = network.linear("decoder", previous.clone());
        self.recurrence = network.lstm_step("decoder", projected, inherited);
        let cues = network.cue(previous, repeat_n(self.position, hypotheses.len()));
        self.position += 1;

        let prediction = network.predict(&self.memory, self.recurrence[0].clone(), cues);
        let generates = prediction.copies.clone().neg().add_scalar(1.0);
        let generated = network.symbol_chances(prediction.query) * generates;
        let symbols = generated.dims()[1];
        // Side by side, because each reading from a GPU is a wait.
        let both = Tensor::cat(vec![generated, prediction.attention * prediction.copies], 1);
        let both = (both.into_data_async().await).map_err(|error| error.to_string())?;
        let both = both.as_slice::<f32>().map_err(|error| error.to_string())?;
        let mix = |row: &[f32]| {
            let (generated, copied) = row.split_at(symbols);
            let mut chances = Chances {
                known: generated.to_vec(),
                unknown: Vec::new(),
            };
            zip(self.source, copied)
                .filter(|(token, _)| network.shape.copying.covers(**token))
                .for_each(|(&token, &chance)| chances.add(token, chance));
            chances
        };
        Ok(both.chunks(symbols + self.source.len()).map(mix).collect())
    }
}
