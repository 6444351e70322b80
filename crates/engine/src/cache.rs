use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use crate::decode::Candidate;

/// Roughly, for each of the two generations: the sentences of a short book.
const GENERATION_BYTES: usize = 6 << 20;
const BYTES_AN_ENTRY: usize = 100;
const BYTES_A_CANDIDATE: usize = 250;

/// What the network made of recent sentences, whatever the options were.
///
/// When the newer generation is full the older one is dropped, less what was used since.
#[derive(Default)]
pub struct Cache {
    newer: HashMap<Box<str>, Arc<[Candidate]>>,
    older: HashMap<Box<str>, Arc<[Candidate]>>,
    newer_bytes: usize,
}

impl Cache {
    pub fn get(&mut self, sentence: &str) -> Option<Arc<[Candidate]>> {
        self.newer.get(sentence).cloned().or_else(|| {
            let found = self.older.remove(sentence)?;
            self.insert(sentence, Arc::clone(&found));
            Some(found)
        })
    }

    pub fn insert(&mut self, sentence: &str, candidates: Arc<[Candidate]>) {
        if self.newer_bytes > GENERATION_BYTES {
            self.older = mem::take(&mut self.newer);
            self.newer_bytes = 0;
        }
        self.newer_bytes += sentence.len() + BYTES_AN_ENTRY + candidates.len() * BYTES_A_CANDIDATE;
        self.newer.insert(sentence.into(), candidates);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sentences_in_use_outlast_a_flood() {
        let mut cache = Cache::default();
        cache.insert("used", Arc::new([]));
        cache.insert("unused", Arc::new([]));
        for number in 0..3 * GENERATION_BYTES / 1000 {
            cache.insert(&format!("{number:1000}"), Arc::new([]));
            assert!(cache.get("used").is_some());
        }
        assert!(cache.get("unused").is_none());
    }
}
