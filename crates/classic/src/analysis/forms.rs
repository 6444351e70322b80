use emend_corrupt::tagger::Dictionary;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::sentence::fold;

/// Stands in for a dictionary: a word's other forms in the treebank hint at its part of speech.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Forms(FxHashSet<String>);

impl Forms {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        Self(words.map(fold).collect())
    }
}

impl Dictionary for Forms {
    fn readings(&self, word: &str) -> [bool; 8] {
        let takes = |word: &str, ending: &str| {
            let drops_e = ending.starts_with(['e', 'i']);
            let stem = word.strip_suffix('e').filter(|_| drops_e).unwrap_or(word);
            self.0.contains(&[stem, ending].concat())
        };
        let without_s = word.strip_suffix('s');
        [
            takes(word, "s"),
            takes(word, "ed"),
            takes(word, "ing"),
            takes(word, "ly"),
            takes(word, "est"),
            takes(word, "'s"),
            without_s.is_some_and(|stem| self.0.contains(stem)),
            without_s.is_some_and(|stem| takes(stem, "ing")),
        ]
    }
}
