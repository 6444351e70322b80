use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Numbers words from 0, in the order in which they first come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Vocabulary {
    words: Vec<String>,
    ids: FxHashMap<String, u32>,
}

impl Vocabulary {
    pub fn add(&mut self, word: &str) -> u32 {
        self.id(word).unwrap_or_else(|| {
            let id = self.words.len() as u32;
            self.words.push(word.to_owned());
            self.ids.insert(word.to_owned(), id);
            id
        })
    }

    pub fn id(&self, word: &str) -> Option<u32> {
        self.ids.get(word).copied()
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }
}
