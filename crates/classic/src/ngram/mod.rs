//! An n-gram language model with back-off, as a trie.

mod arpa;
mod kneser_ney;

use std::borrow::Cow;
use std::f32::consts::LN_10;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Stored;
use crate::sentence::{fold, folded_words};
use crate::vocabulary::Vocabulary;
pub use kneser_ney::NgramSettings;

/// In the order of their ids.
const MARKERS: [&str; 3] = ["<unk>", "<s>", "</s>"];
/// How ARPA writes the logarithm of zero.
const NEVER: f32 = -99.0;

/// A word of one model's vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WordId(u32);

impl WordId {
    pub const UNKNOWN: Self = Self(0);
    const START: Self = Self(1);
    /// The end of a sentence.
    pub const END: Self = Self(2);
}

/// All that one model remembers of the words so far. Equal states score every sequel alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State(u32);

impl State {
    const EMPTY: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Gives the probability of a word after the words before it. Scores are natural logarithms.
///
/// A search keeps a [`State`] for each hypothesis: it begins at [`start`](Self::start), calls
/// [`advance`](Self::advance) for each word, and closes with [`WordId::END`].
#[derive(Clone, Serialize, Deserialize)]
pub struct LanguageModel {
    order: u8,
    vocabulary: Vocabulary,
    /// By state. The first is the empty n-gram, and each comes after its context and its suffix.
    ngrams: Vec<Ngram>,
    extensions: FxHashMap<(State, WordId), State>,
}

/// Its numbers are logarithms to base 10, so that they pass through ARPA unchanged.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Ngram {
    /// Without the last word.
    context: State,
    word: WordId,
    /// The longest shorter n-gram that it ends in.
    suffix: State,
    length: u8,
    probability: f32,
    backoff: f32,
}

impl LanguageModel {
    /// Holds only the markers, each as a 1-gram that never occurs.
    fn empty(order: u8) -> Self {
        let root = Ngram {
            context: State::EMPTY,
            word: WordId::UNKNOWN,
            suffix: State::EMPTY,
            length: 0,
            probability: 0.0,
            backoff: 0.0,
        };
        let mut model = Self {
            order,
            vocabulary: Vocabulary::default(),
            ngrams: vec![root],
            extensions: FxHashMap::default(),
        };
        for marker in MARKERS {
            let word = WordId(model.vocabulary.add(marker));
            model.add(State::EMPTY, word, State::EMPTY);
        }
        model
    }

    fn add(&mut self, context: State, word: WordId, suffix: State) -> State {
        let state = State(u32::try_from(self.ngrams.len()).expect("fewer than 2^32 n-grams"));
        let length = self.ngram(context).length + 1;
        self.ngrams.push(Ngram {
            context,
            word,
            suffix,
            length,
            probability: NEVER,
            backoff: 0.0,
        });
        self.extensions.insert((context, word), state);
        state
    }

    fn ngram(&self, state: State) -> &Ngram {
        &self.ngrams[state.index()]
    }

    fn extension(&self, context: State, word: WordId) -> Option<State> {
        self.extensions.get(&(context, word)).copied()
    }

    pub fn order(&self) -> usize {
        self.order.into()
    }

    /// The word as it is written, else in lower case, else [`WordId::UNKNOWN`].
    pub fn id(&self, word: &str) -> WordId {
        let word = without_spaces(word);
        let find = |word: &str| {
            self.vocabulary
                .id(word)
                .filter(|&id| id as usize >= MARKERS.len())
        };
        find(&word)
            .or_else(|| find(&fold(&word)))
            .map_or(WordId::UNKNOWN, WordId)
    }

    /// Whether the vocabulary has the word exactly as it is written.
    pub fn knows(&self, word: &str) -> bool {
        self.vocabulary.id(word).is_some()
    }

    pub fn word(&self, id: WordId) -> &str {
        &self.vocabulary.words()[id.0 as usize]
    }

    /// All that can come next, with the unknown word and the end of the sentence.
    pub fn ids(&self) -> impl Iterator<Item = WordId> + use<> {
        (0..self.vocabulary.words().len() as u32)
            .map(WordId)
            .filter(|&id| id != WordId::START)
    }

    /// The state at the start of a sentence.
    pub fn start(&self) -> State {
        self.advance(State::EMPTY, WordId::START).1
    }

    /// The score of `word` in `state`, and the state after it.
    pub fn advance(&self, state: State, word: WordId) -> (f32, State) {
        let (backoff, found) = self.longest_match(state, word);
        let ngram = self.ngram(found);
        let next = if ngram.length < self.order {
            found
        } else {
            ngram.suffix
        };
        ((backoff + ngram.probability) * LN_10, next)
    }

    /// The cost of backing off until `word` can follow `context`, and the n-gram found there.
    fn longest_match(&self, mut context: State, word: WordId) -> (f32, State) {
        let mut backoff = 0.0;
        loop {
            if let Some(found) = self.extension(context, word) {
                return (backoff, found);
            }
            assert!(context != State::EMPTY, "the word is from another model");
            backoff += self.ngram(context).backoff;
            context = self.ngram(context).suffix;
        }
    }

    /// The score of a typed sentence, with its end.
    pub fn score(&self, sentence: &str) -> f32 {
        let words = folded_words(sentence).map(|word| self.id(&word));
        self.score_from(self.start(), words.chain([WordId::END]))
    }

    pub(crate) fn score_from(&self, state: State, words: impl Iterator<Item = WordId>) -> f32 {
        let step = |(total, state), word| {
            let (score, next) = self.advance(state, word);
            (total + score, next)
        };
        words.fold((0.0, state), step).0
    }
}

/// ARPA parts words by white space, yet a space is a token to a model of characters.
fn without_spaces(token: &str) -> Cow<'_, str> {
    if token.contains(char::is_whitespace) {
        return token.replace(char::is_whitespace, "▁").into();
    }
    token.into()
}

impl Stored for LanguageModel {
    const KIND: &'static str = "language model";
}
