use emend_model::{Origin, Parameter};
use serde::{Deserialize, Serialize};

use super::Token;

/// The name of the table that the encoder, the decoder and the output share.
pub const EMBEDDINGS: &str = "symbols.weight";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    pub embedding: usize,
    /// A two-way encoder has half of this in each direction.
    pub hidden: usize,
    pub encoder: Encoder,
    pub copying: Copying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoder {
    OneWay,
    TwoWay,
}

/// Which tokens can be copied through the attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Copying {
    /// Spares a short run from learning to repeat each word of the vocabulary.
    Any,
    Unknown,
}

impl Copying {
    pub(super) fn covers(self, token: Token) -> bool {
        self == Self::Any || token.origin.is_some()
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            embedding: 128,
            hidden: 256,
            encoder: Encoder::TwoWay,
            copying: Copying::Any,
        }
    }
}

impl Shape {
    pub fn check(&self) -> Result<(), String> {
        for (name, size) in [("embedding", self.embedding), ("hidden", self.hidden)] {
            if size % 2 != 0 || !(2..=4096).contains(&size) {
                return Err(format!(
                    "`{name}` must be an even number from 2 to 4096, not {size}"
                ));
            }
        }
        Ok(())
    }

    /// Every matrix, for a vocabulary of this many symbols.
    pub fn parameters(&self, symbols: usize) -> Vec<Parameter> {
        let (embedding, hidden) = (self.embedding, self.hidden);
        let mut lstms = match self.encoder {
            Encoder::OneWay => vec![("forward", hidden)],
            Encoder::TwoWay => vec![("forward", hidden / 2), ("backward", hidden / 2)],
        };
        lstms.push(("decoder", hidden));
        let mut layers = vec![
            ("symbols", [symbols, embedding]),
            ("key", [embedding, hidden]),
            ("query", [embedding, hidden]),
            ("combine", [hidden, 2 * hidden + embedding]),
            ("output", [embedding, hidden]),
            ("gate", [1, hidden]),
        ];
        let mut shapes = Vec::new();
        for (name, width) in lstms {
            layers.push((name, [4 * width, embedding]));
            shapes.push((format!("{name}.recurrent"), [4 * width, width]));
        }
        for (name, shape) in layers {
            shapes.push((format!("{name}.weight"), shape));
            shapes.push((format!("{name}.bias"), [1, shape[0]]));
        }
        let parameter = |(name, shape)| Parameter {
            name,
            shape,
            origin: Origin::New,
        };
        shapes.into_iter().map(parameter).collect()
    }
}
