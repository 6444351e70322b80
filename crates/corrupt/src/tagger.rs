//! A part-of-speech tagger.

use emend_text::straighten;
use serde::{Deserialize, Serialize};

use crate::perceptron::{Perceptron, hash, numbered};
use crate::treebank::Tagged;

/// What is known of words beyond the treebank. Tag with the one that was trained with.
pub trait Dictionary {
    /// Any eight facts that hint at what a lower-case word could be, out of context.
    fn readings(&self, word: &str) -> [bool; 8];
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tagger(Perceptron);

/// What the features see of a word, hashed once.
#[derive(Clone, Copy, Default)]
struct Look {
    word: u64,
    shape: u64,
    suffixes: [u64; 3],
    /// What the dictionary allows the word to be, which helps most where the treebank lacks it.
    readings: u64,
}

impl Tagger {
    /// The treebank must hold at least one word.
    pub fn train(treebank: &[Tagged], dictionary: &impl Dictionary, seed: u64) -> Self {
        let examples = treebank.iter().map(|sentence| {
            let words = sentence.iter();
            words
                .map(|&(word, tag)| (look(word, dictionary), tag))
                .collect()
        });
        Self(Perceptron::train(examples.collect(), features, seed))
    }

    pub fn tag<'a>(
        &self,
        words: impl Iterator<Item = &'a str>,
        dictionary: &impl Dictionary,
    ) -> Vec<&str> {
        self.0
            .label(words.map(|word| look(word, dictionary)), features)
    }
}

fn look(word: &str, dictionary: &impl Dictionary) -> Look {
    let lower = straighten(word).to_lowercase();
    let shape = [
        word.starts_with(char::is_uppercase),
        word.contains(char::is_lowercase),
        word.contains(char::is_numeric),
    ];
    Look {
        word: hash(lower.bytes()),
        shape: hash(shape),
        suffixes: [1, 2, 3].map(|length| hash(lower.bytes().rev().take(length))),
        readings: hash(dictionary.readings(&lower)),
    }
}

fn features(window: &[Look; 5], history: [usize; 2]) -> [u64; 20] {
    let [far_left, left, this, right, far_right] = window;
    let [older_tag, last_tag] = history.map(|tag| tag as u64);
    let pairs = [
        [this.word, 0],
        [this.word, this.shape],
        [this.suffixes[0], this.shape],
        [this.suffixes[1], 0],
        [this.suffixes[2], 0],
        [this.readings, this.shape],
        [this.readings, last_tag],
        [this.word, last_tag],
        [this.word, right.readings],
        [this.word, right.word],
        [last_tag, this.shape],
        [last_tag, older_tag],
        [left.word, 0],
        [left.suffixes[2], 0],
        [right.word, 0],
        [right.suffixes[2], 0],
        [right.readings, right.shape],
        [this.shape, right.shape],
        [far_left.word, 0],
        [far_right.word, 0],
    ];
    numbered(pairs)
}
