//! Interpolated, modified Kneser-Ney smoothing (Chen and Goodman, 1998).

use serde::{Deserialize, Serialize};

use super::{LanguageModel, MARKERS, NEVER, State, WordId, without_spaces};
use crate::Error;
use crate::error::require;
use crate::sentence::folded_words;
use crate::vocabulary::Vocabulary;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NgramSettings {
    /// The length of the longest n-grams.
    pub order: u8,
    /// Rarer words count as the unknown word, which so gets a realistic probability.
    pub min_count: usize,
}

impl Default for NgramSettings {
    fn default() -> Self {
        Self {
            order: 3,
            min_count: 2,
        }
    }
}

impl LanguageModel {
    /// Learns from typed sentences, as `emend_text` cuts them into tokens, in lower case.
    pub fn from_sentences(settings: &NgramSettings, sentences: &[&str]) -> Result<Self, Error> {
        Self::from_tokens(
            settings,
            sentences.iter().map(|sentence| folded_words(sentence)),
        )
    }

    /// Learns from sentences that are already cut into tokens of any kind, such as characters.
    pub fn from_tokens(
        settings: &NgramSettings,
        sentences: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self, Error> {
        require(settings.order > 0, "order", "must be at least 1")?;
        let mut model = Self::empty(settings.order);
        let text = model.number_words(sentences, settings.min_count);
        if text.iter().all(|&word| word == WordId::END) {
            return Err(Error::TooLittleData("the prose holds no words".to_owned()));
        }
        let counts = model.count(&text);
        model.smooth(&counts);
        Ok(model)
    }

    /// Fills the vocabulary, and gives the whole text with an end after each sentence.
    fn number_words(
        &mut self,
        sentences: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
        min_count: usize,
    ) -> Vec<WordId> {
        let mut seen = Vocabulary::default();
        let mut text = Vec::new();
        for sentence in sentences {
            let tokens = sentence
                .into_iter()
                .filter(|token| !token.as_ref().is_empty());
            text.extend(tokens.map(|token| Some(seen.add(&without_spaces(token.as_ref())))));
            text.push(None);
        }
        let mut counts = vec![0; seen.words().len()];
        for &word in text.iter().flatten() {
            counts[word as usize] += 1;
        }
        let keep = |(word, count): (&String, usize)| {
            if count < min_count || MARKERS.contains(&word.as_str()) {
                return WordId::UNKNOWN;
            }
            WordId(self.vocabulary.add(word))
        };
        let ids: Vec<_> = seen.words().iter().zip(counts).map(keep).collect();
        text.into_iter()
            .map(|word| word.map_or(WordId::END, |word| ids[word as usize]))
            .collect()
    }

    /// Adds every n-gram. One that no word can precede counts its occurrences; any other counts
    /// the different words that precede it.
    fn count(&mut self, text: &[WordId]) -> Vec<u32> {
        let start = [State::EMPTY, self.start()];
        let start = &start[..self.order().min(2)];
        let mut counts = vec![0; self.ngrams.len()];
        // The n-grams that end just before the word, shortest first.
        let mut contexts = start.to_vec();
        for &word in text {
            let mut shorter = State::EMPTY;
            for context in &mut contexts {
                let ngram = self.extension(*context, word).unwrap_or_else(|| {
                    counts[shorter.index()] += 1;
                    counts.push(0);
                    self.add(*context, word, shorter)
                });
                *context = std::mem::replace(&mut shorter, ngram);
            }
            counts[shorter.index()] += 1;
            if word == WordId::END {
                start.clone_into(&mut contexts);
            } else if contexts.len() < self.order() {
                contexts.push(shorter);
            }
        }
        counts
    }

    fn smooth(&mut self, counts: &[u32]) {
        let mut counts_of_counts = vec![[0.0; 5]; self.order() + 1];
        for (ngram, &count) in self.ngrams.iter().zip(counts) {
            if count <= 4 {
                counts_of_counts[usize::from(ngram.length)][count as usize] += 1.0;
            }
        }
        let discounts: Vec<_> = counts_of_counts.into_iter().map(discounts).collect();
        let discount =
            |length: u8, count: u32| discounts[usize::from(length)][count.min(3) as usize];

        // For each context: the counts of what follows it, and how much is taken off them.
        let mut totals = vec![(0.0, 0.0); counts.len()];
        for (ngram, &count) in self.ngrams.iter().zip(counts).skip(1) {
            let (total, freed) = &mut totals[ngram.context.index()];
            *total += f64::from(count);
            *freed += discount(ngram.length, count);
        }

        // What 1-grams give up is spread evenly.
        let mut probabilities = vec![1.0 / self.ids().count() as f64];
        for (index, ngram) in self.ngrams.iter_mut().enumerate().skip(1) {
            let (total, freed) = totals[ngram.context.index()];
            let own = f64::from(counts[index]) - discount(ngram.length, counts[index]);
            let probability = (own + freed * probabilities[ngram.suffix.index()]) / total;
            probabilities.push(probability);
            ngram.probability = if ngram.word == WordId::START {
                NEVER
            } else {
                probability.log10() as f32
            };
            let (total, freed) = totals[index];
            if total > 0.0 {
                ngram.backoff = (freed / total).log10() as f32;
            }
        }
    }
}

/// What comes off a count of 0, 1, 2, or 3 and more, given how many n-grams have each count.
fn discounts(with_count: [f64; 5]) -> [f64; 4] {
    let scale = with_count[1] / (with_count[1] + 2.0 * with_count[2]);
    let estimate = |count: usize| {
        count as f64 - (count + 1) as f64 * scale * with_count[count + 1] / with_count[count]
    };
    let estimates = [0.0, estimate(1), estimate(2), estimate(3)];
    // A small or repetitive text gives estimates that are negative or no number at all.
    let is_usable = (1..=3).all(|count| 0.0 < estimates[count] && estimates[count] < count as f64);
    if is_usable {
        estimates
    } else {
        [0.0, 0.5, 1.0, 1.5]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn discounts_follow_the_counts_of_counts() {
        assert_eq!(
            super::discounts([0.0, 16.0, 8.0, 4.0, 2.0]),
            [0.0, 0.5, 1.25, 2.0]
        );
    }
}
