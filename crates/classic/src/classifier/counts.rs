//! The frequencies behind the n-gram features.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::sentence::folded_words;
use crate::vocabulary::Vocabulary;

/// Fills the key of an n-gram that is shorter than three words.
const UNUSED: u32 = u32::MAX;
/// Any one word, between two others.
const ANY: u32 = u32::MAX - 1;
const UNKNOWN: u32 = u32::MAX - 2;
/// The two places before a sentence and the two after it, nearest first.
const BEFORE: [u32; 2] = [u32::MAX - 3, u32::MAX - 4];
const AFTER: [u32; 2] = [u32::MAX - 5, u32::MAX - 6];

/// Every 1-gram and 2-gram, and the 3-grams that hold a word of a confusion set.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    vocabulary: Vocabulary,
    counts: FxHashMap<[u32; 3], u32>,
}

impl Counts {
    pub fn new(sentences: &[&str], confused: &[&str]) -> Self {
        let Self {
            mut vocabulary,
            mut counts,
        } = Self::default();
        let confused: Vec<_> = confused.iter().map(|word| vocabulary.add(word)).collect();
        let mut count = |ngram: &[u32]| *counts.entry(key([ngram, &[], &[]])).or_default() += 1;
        for sentence in sentences {
            let words = folded_words(sentence).map(|word| vocabulary.add(&word));
            let ids: Vec<_> = BEFORE.into_iter().rev().chain(words).chain(AFTER).collect();
            ids.windows(1).chain(ids.windows(2)).for_each(&mut count);
            for trigram @ &[first, _, last] in ids.array_windows() {
                count(&[first, ANY, last]);
                if trigram.iter().any(|id| confused.contains(id)) {
                    count(trigram);
                }
            }
        }
        Self { vocabulary, counts }
    }

    /// f(`before` x `after`) / f(context) for each x of `words`, and then for no such word.
    ///
    /// The context is two words at most, nearest first, with `None` beyond the sentence. If it
    /// lies on both sides, it occurs wherever one word or none stands between them. Gives `None`
    /// for a context that was never seen.
    pub fn shares(
        &self,
        before: &[Option<&str>],
        words: &[&str],
        after: &[Option<&str>],
    ) -> Option<Vec<f64>> {
        let (mut before, after) = (self.side(before, BEFORE), self.side(after, AFTER));
        before.reverse();
        let with = |middle: &[u32]| {
            self.counts
                .get(&key([&before, middle, &after]))
                .map_or(0.0, |&count| f64::from(count))
        };
        let mut counts: Vec<_> = words.iter().map(|word| with(&[self.id(word)])).collect();
        let (total, without) = if before.is_empty() || after.is_empty() {
            (with(&[]), with(&[]) - counts.iter().sum::<f64>())
        } else {
            (with(&[ANY]) + with(&[]), with(&[]))
        };
        counts.push(without);
        (total > 0.0).then(|| counts.iter().map(|count| count / total).collect())
    }

    fn side(&self, words: &[Option<&str>], beyond: [u32; 2]) -> Vec<u32> {
        let inside = words.iter().flatten().map(|word| self.id(word));
        inside.chain(beyond).take(words.len()).collect()
    }

    fn id(&self, word: &str) -> u32 {
        self.vocabulary.id(word).unwrap_or(UNKNOWN)
    }
}

fn key(parts: [&[u32]; 3]) -> [u32; 3] {
    let mut ids = parts.into_iter().flatten().copied();
    std::array::from_fn(|_| ids.next().unwrap_or(UNUSED))
}
