//! Beam search, with a language model's scores mixed in.

use anyhow::{Error, Result, ensure};
use emend_network::translator::{Chances, Decoder, Token, Translator};
use serde::{Deserialize, Serialize};

use crate::source::{Source, is_writable};

/// The language model is not asked about tokens that the network finds less likely than this.
const LEAST_CHANCE: f32 = 1e-5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    pub beam: usize,
    /// Multiplies the language model's log probability.
    pub weight: f32,
    /// Is added to that for each token, since a language model alone would drop words.
    pub token_bonus: f32,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            beam: 4,
            weight: 0.0,
            token_bonus: 0.0,
        }
    }
}

/// A language model. `()` stands for none.
pub trait Fluency {
    type Context: Copy;

    fn start(&self) -> Self::Context;

    /// The log probability of a token or else of the sentence's end, and the context after it.
    fn advance(&self, context: Self::Context, token: Option<&str>) -> (f32, Self::Context);
}

impl Fluency for () {
    type Context = ();

    fn start(&self) {}

    fn advance(&self, (): (), _: Option<&str>) -> (f32, ()) {
        (0.0, ())
    }
}

struct Hypothesis<Context> {
    tokens: Vec<Token>,
    score: f32,
    context: Context,
}

/// A hypothesis with one token more.
struct Extension<Context> {
    parent: usize,
    token: Token,
    score: f32,
    context: Context,
}

impl Search {
    pub fn check(&self, has_language_model: bool) -> Result<()> {
        ensure!((1..=1000).contains(&self.beam), "`beam` must be 1 to 1000");
        ensure!(
            self.weight.is_finite() && self.weight >= 0.0 && self.token_bonus.is_finite(),
            "`weight` and `token_bonus` must be finite, and `weight` not negative"
        );
        ensure!(
            has_language_model || self.weight == 0.0,
            "`weight` needs a `language_model`"
        );
        Ok(())
    }

    /// Up to `beam` corrections, the best first. There is none if the network never comes to an end.
    pub async fn run(
        &self,
        network: &Translator,
        source: &Source<'_>,
        fluency: &impl Fluency,
    ) -> Result<Vec<Vec<Token>>> {
        let mut decoder = Decoder::new(network, &source.tokens);
        let mut open = vec![Hypothesis {
            tokens: Vec::new(),
            score: 0.0,
            context: fluency.start(),
        }];
        let (mut moves, mut closed) = (vec![(0, Token::END)], Vec::new());
        for _ in 0..source.tokens.len() * 3 / 2 + 8 {
            let chances = decoder.advance(&moves).await.map_err(Error::msg)?;
            let mut extensions = self.extend(&open, &chances, source, fluency);
            extensions.sort_by(|a, b| b.score.total_cmp(&a.score));
            // A finished hypothesis keeps its place in the beam.
            extensions.truncate(self.beam - closed.len());
            let parents = std::mem::take(&mut open);
            moves.clear();
            for extension in extensions {
                let hypothesis = Hypothesis {
                    tokens: [&parents[extension.parent].tokens[..], &[extension.token]].concat(),
                    score: extension.score,
                    context: extension.context,
                };
                if extension.token == Token::END {
                    closed.push(hypothesis);
                } else {
                    open.push(hypothesis);
                    moves.push((extension.parent, extension.token));
                }
            }
            if open.is_empty() {
                break;
            }
        }
        closed.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(closed.into_iter().map(|closed| closed.tokens).collect())
    }

    fn extend<F: Fluency>(
        &self,
        open: &[Hypothesis<F::Context>],
        chances: &[Chances],
        source: &Source,
        fluency: &F,
    ) -> Vec<Extension<F::Context>> {
        let mut extensions = Vec::new();
        for (parent, (hypothesis, chances)) in open.iter().zip(chances).enumerate() {
            let likely = chances
                .iter()
                .filter(|&(token, chance)| chance >= LEAST_CHANCE && is_writable(token));
            for (token, chance) in likely {
                let text = (token != Token::END).then(|| source.text_of(token));
                let (score, context) = fluency.advance(hypothesis.context, text);
                let gain = self.weight * (score + self.token_bonus);
                extensions.push(Extension {
                    parent,
                    token,
                    score: hypothesis.score + chance.ln() + gain,
                    context,
                });
            }
        }
        extensions
    }
}
