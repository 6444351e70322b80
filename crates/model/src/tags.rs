//! From a pair of sentences to what the network should say.

use emend_text::{Case, Step, align, capitalize};

use crate::inflection::likeliest;
use crate::{Hint, Lexicon, Sentence, with_s, without_s};

/// What to do with a token. The order is that of the operation head's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Keep,
    Delete,
    /// By the replacement head's word.
    Replace,
    /// By a word of the lexicon that is spelt nearly so.
    Respell,
    Capitalize,
    Lowercase,
    /// With the next token.
    Join,
    /// With the next token.
    Hyphenate,
    /// With the next token.
    Swap,
    Split,
    AddS,
    DropS,
    AddApostrophe,
    DropApostrophe,
}

impl Operation {
    pub const ALL: [Self; 14] = [
        Self::Keep,
        Self::Delete,
        Self::Replace,
        Self::Respell,
        Self::Capitalize,
        Self::Lowercase,
        Self::Join,
        Self::Hyphenate,
        Self::Swap,
        Self::Split,
        Self::AddS,
        Self::DropS,
        Self::AddApostrophe,
        Self::DropApostrophe,
    ];

    /// What `word` becomes, for an operation that needs only the word and that applies to it.
    ///
    /// These reach any word of the lexicon, where the replacement head knows only common ones.
    pub fn rewrite(self, word: &str, lexicon: &Lexicon) -> Option<String> {
        let lower = word.to_lowercase();
        let cuts = || {
            lower
                .char_indices()
                .skip(1)
                .map(|(at, _)| lower.split_at(at))
        };
        let rewritten = match self {
            Self::Capitalize => match lexicon
                .find(&capitalize(word))
                .or_else(|| lexicon.get(&word.to_uppercase()))
            {
                Some(entry) if Case::of(&entry.word) == Case::Upper => entry.word.to_string(),
                _ => capitalize(word),
            },
            Self::Lowercase => return (lower != word).then_some(lower),
            Self::AddS => with_s(&lower, lexicon)?,
            Self::DropS => without_s(&lower, lexicon)?,
            Self::DropApostrophe => likeliest([lower.replace('\'', "")], lexicon)
                .or_else(|| with_s(lower.strip_suffix("'s")?, lexicon))?,
            Self::AddApostrophe if !word.contains('\'') => {
                let mut contractions = cuts().map(|(a, b)| format!("{a}'{b}"));
                let contraction = contractions
                    .find_map(|form| lexicon.get(&form).or_else(|| lexicon.as_name(&form)));
                match contraction {
                    Some(entry) => entry.word.to_string(),
                    None => format!(
                        "{}'s",
                        without_s(&lower, lexicon).or_else(|| likeliest(
                            [lower.strip_suffix('s')?.to_owned()],
                            lexicon
                        ))?
                    ),
                }
            }
            Self::Split => {
                let count = |part: &str| {
                    lexicon
                        .count(part)
                        .filter(|_| part.len() > 1 || part == "a")
                };
                let splits = cuts().filter_map(|(a, b)| Some((count(a)?.min(count(b)?), a, b)));
                splits.max().map(|(_, a, b)| format!("{a} {b}"))?
            }
            _ => return None,
        };
        Some(Case::of(word).apply(&rewritten)).filter(|rewritten| rewritten != word)
    }
}

/// One round of corrections. Words are in lower case.
#[derive(Clone, Debug, PartialEq)]
pub struct Tags {
    /// For each token: the operation, and the word that it replaces or respells it by.
    pub operations: Vec<(Operation, Option<String>)>,
    /// For the gap ahead of each token, and for the one at the end.
    pub insertions: Vec<Option<String>>,
}

impl Tags {
    /// The tags that take `source` to `target`, or as near as one round gets.
    pub fn between(source: &Sentence, target: &Sentence, lexicon: &Lexicon) -> Self {
        let [from, to] = [source, target].map(|side| {
            (0..side.tokens.len())
                .map(|index| side.word(index))
                .collect::<Vec<_>>()
        });
        let [from, to] =
            [&from, &to].map(|words| words.iter().map(AsRef::as_ref).collect::<Vec<&str>>());
        let mut tags = Self {
            operations: vec![(Operation::Keep, None); from.len()],
            insertions: vec![None; from.len() + 1],
        };
        for step in align(&from, &to, substitution_cost) {
            let (index, operation) = match step {
                Step::Insert { before, target } => {
                    tags.insertions[before].get_or_insert_with(|| to[target].to_lowercase());
                    continue;
                }
                Step::Pair {
                    source: i,
                    target: j,
                } => {
                    // A change to a sentence's first word moves the capital by itself.
                    let moves_capital = source.is_initial(i) != target.is_initial(j)
                        && from[i].eq_ignore_ascii_case(to[j]);
                    if !moves_capital {
                        tags.operations[i] = substitution(from[i], to[j], lexicon);
                    }
                    continue;
                }
                Step::Delete { source } => (source, Operation::Delete),
                Step::Join { source, .. } => (source, Operation::Join),
                Step::Hyphenate { source } => (source, Operation::Hyphenate),
                Step::Split { source, .. } => (source, Operation::Split),
                Step::Swap { source } => (source, Operation::Swap),
            };
            tags.operations[index].0 = operation;
        }
        tags
    }
}

/// Like words pair up first, and a word pairs with a punctuation mark only if nothing else works.
fn substitution_cost(from: &str, to: &str) -> f32 {
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    if from.eq_ignore_ascii_case(to) {
        0.3
    } else if is_word(from) != is_word(to) {
        2.1
    } else {
        1.7 - strsim::normalized_damerau_levenshtein(&from.to_lowercase(), &to.to_lowercase())
            as f32
    }
}

fn substitution(from: &str, to: &str, lexicon: &Lexicon) -> (Operation, Option<String>) {
    use Operation::*;
    let lower = to.to_lowercase();
    if from == to {
        return (Keep, None);
    } else if from.to_lowercase() == lower {
        return (
            if Case::of(to) == Case::Lower {
                Lowercase
            } else {
                Capitalize
            },
            None,
        );
    }
    let reaches = |operation: &Operation| {
        operation
            .rewrite(from, lexicon)
            .is_some_and(|word| word.to_lowercase() == lower)
    };
    if let Some(operation) = [AddS, DropS, AddApostrophe, DropApostrophe]
        .into_iter()
        .find(reaches)
    {
        return (operation, None);
    }
    let is_unknown = from.starts_with(char::is_alphabetic) && Hint::of(from, lexicon) != Hint::None;
    let is_typo = is_unknown && strsim::osa_distance(&from.to_lowercase(), &lower) <= 2;
    (if is_typo { Respell } else { Replace }, Some(lower))
}
