use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// The words that the heads choose among, in lower case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Targets {
    pub replacements: WordList,
    /// Its first word is the empty one, which inserts nothing.
    pub insertions: WordList,
}

impl Targets {
    /// The class of a gap that needs no insertion.
    pub const NO_INSERTION: usize = 1;
}

/// The classes of a head: [`WordList::UNKNOWN`], then one for each word.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct WordList {
    words: Vec<String>,
    classes: HashMap<String, usize>,
}

impl WordList {
    /// Stands for every word that is not listed, and means "make no suggestion".
    pub const UNKNOWN: usize = 0;

    #[expect(
        clippy::len_without_is_empty,
        reason = "there is always the unknown class"
    )]
    pub fn len(&self) -> usize {
        self.words.len() + 1
    }

    pub fn class(&self, word: &str) -> usize {
        self.classes.get(word).copied().unwrap_or(Self::UNKNOWN)
    }

    pub fn word(&self, class: usize) -> Option<&str> {
        self.words.get(class.checked_sub(1)?).map(String::as_str)
    }
}

impl From<Vec<String>> for WordList {
    fn from(words: Vec<String>) -> Self {
        Self {
            classes: words.iter().cloned().zip(1..).collect(),
            words,
        }
    }
}

impl From<WordList> for Vec<String> {
    fn from(list: WordList) -> Self {
        list.words
    }
}
