//! The vocabulary of words or characters.

use std::cmp::Reverse;
use std::collections::HashMap;

use emend_text::{Span, straighten, tokens};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    #[default]
    Word,
    Character,
}

impl Level {
    pub fn cut(self, text: &str) -> Vec<Span> {
        match self {
            Self::Word => tokens(text).iter().map(|token| token.span).collect(),
            Self::Character => text
                .char_indices()
                .map(|(start, character)| Span::new(start, start + character.len_utf8()))
                .collect(),
        }
    }

    /// The most tokens that the network reads at once.
    pub fn longest(self) -> usize {
        match self {
            Self::Word => 80,
            Self::Character => 400,
        }
    }
}

/// These say most about an unknown word's part of speech.
const ENDINGS: [&str; 9] = ["'s", "ss", "s", "ed", "ing", "ly", "ion", "al", "er"];

/// The end of a sequence, then the symbols for unknown tokens: one for each ending, and for a
/// capital, a digit and anything else.
pub const RESERVED: u32 = 1 + ENDINGS.len() as u32 + 3;

#[derive(Clone)]
pub struct Symbols {
    pub level: Level,
    /// In the order of their symbols, which follow the reserved ones.
    known: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Symbols {
    pub fn new(level: Level, known: Vec<String>) -> Self {
        Self {
            level,
            numbers: known.iter().cloned().zip(RESERVED..).collect(),
            known,
        }
    }

    /// The `most` commonest tokens.
    pub fn count<'a>(level: Level, texts: impl Iterator<Item = &'a str>, most: usize) -> Self {
        let mut counts = HashMap::<_, usize>::new();
        for text in texts {
            for span in level.cut(text) {
                *counts.entry(straighten(span.slice(text))).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = counts
            .into_iter()
            .map(|(token, count)| (Reverse(count), token))
            .collect();
        ranked.sort_unstable();
        let known = ranked.into_iter().take(most);
        Self::new(level, known.map(|(_, token)| token.into()).collect())
    }

    pub fn known(&self) -> &[String] {
        &self.known
    }

    pub fn size(&self) -> usize {
        RESERVED as usize + self.known.len()
    }

    pub fn symbol(&self, token: &str) -> u32 {
        let token = straighten(token);
        self.numbers.get(&*token).copied().unwrap_or_else(|| {
            let kind = if token.starts_with(char::is_uppercase) {
                ENDINGS.len()
            } else if token.starts_with(char::is_numeric) {
                ENDINGS.len() + 1
            } else {
                let ending = ENDINGS.iter().position(|ending| token.ends_with(ending));
                ending.unwrap_or(ENDINGS.len() + 2)
            };
            1 + kind as u32
        })
    }

    /// Empty for a reserved symbol.
    pub fn text(&self, symbol: u32) -> &str {
        symbol
            .checked_sub(RESERVED)
            .map_or("", |index| &self.known[index as usize])
    }
}
