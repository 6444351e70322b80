//! Beam search, with a language model's scores mixed in.

use anyhow::{Result, ensure};
use emend_classic::{LanguageModel, State, WordId};
use emend_network::translator::{Chances, Decoder, Token, Translator};
use serde::{Deserialize, Serialize};

use super::source::{Source, is_writable};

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

#[derive(Clone, Copy)]
pub struct Fusion<'a> {
    pub model: &'a LanguageModel,
    pub source: &'a Source<'a>,
}

#[derive(Clone)]
struct Hypothesis {
    tokens: Vec<Token>,
    score: f32,
    context: Option<State>,
}

/// A hypothesis with one token more.
struct Extension {
    parent: usize,
    token: Token,
    score: f32,
    context: Option<State>,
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
    pub fn run(
        &self,
        network: &Translator,
        source: &[Token],
        fusion: Option<Fusion>,
    ) -> Vec<Vec<Token>> {
        let mut decoder = Decoder::new(network, source);
        let mut open = vec![Hypothesis {
            tokens: Vec::new(),
            score: 0.0,
            context: fusion.map(|fusion| fusion.model.start()),
        }];
        let (mut moves, mut closed) = (vec![(0, Token::END)], Vec::new());
        for _ in 0..source.len() * 3 / 2 + 8 {
            let mut extensions = self.extend(&open, &decoder.advance(&moves), fusion);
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
        closed.into_iter().map(|closed| closed.tokens).collect()
    }

    fn extend(
        &self,
        open: &[Hypothesis],
        chances: &[Chances],
        fusion: Option<Fusion>,
    ) -> Vec<Extension> {
        let mut extensions = Vec::new();
        for (parent, (hypothesis, chances)) in open.iter().zip(chances).enumerate() {
            let likely = chances
                .iter()
                .filter(|&(token, chance)| chance >= LEAST_CHANCE && is_writable(token));
            for (token, chance) in likely {
                let fused = fusion.zip(hypothesis.context);
                let (fluency, context) = fused
                    .map(|(fusion, context)| fusion.advance(context, token))
                    .unzip();
                let gain = fluency.map_or(0.0, |score| self.weight * (score + self.token_bonus));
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

impl Fusion<'_> {
    fn advance(&self, context: State, token: Token) -> (f32, State) {
        let word = match token {
            Token::END => WordId::END,
            _ => self.model.id(self.source.text_of(token)),
        };
        self.model.advance(context, word)
    }
}
