//! Table 1 of Zesch and Haase.

use std::collections::BTreeSet;

use emend_corrupt::perceptron::hash;
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::slot::Slot;

/// Something that a classifier sees of a word's neighbours, which are numbered from the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    #[serde(rename = "pos-2-1")]
    TagPairBefore,
    #[serde(rename = "pos-2")]
    SecondTagBefore,
    #[serde(rename = "pos-1")]
    TagBefore,
    #[serde(rename = "pos+1")]
    TagAfter,
    #[serde(rename = "pos+2")]
    SecondTagAfter,
    #[serde(rename = "pos+1+2")]
    TagPairAfter,
    #[serde(rename = "chunk-1")]
    ChunkBefore,
    #[serde(rename = "chunk+1")]
    ChunkAfter,
    #[serde(rename = "chunk+2")]
    SecondChunkAfter,
    #[serde(rename = "chunk+1+2")]
    ChunkPairAfter,
    #[serde(rename = "vowel+1")]
    VowelAfter,
    #[serde(rename = "cons+1")]
    ConsonantAfter,
    #[serde(rename = "sign+1")]
    SignAfter,
    #[serde(rename = "ngram-1")]
    BigramBefore,
    #[serde(rename = "ngram+1")]
    BigramAfter,
    #[serde(rename = "ngram-1+1")]
    TrigramAround,
    #[serde(rename = "ngram-2-1")]
    TrigramBefore,
    #[serde(rename = "ngram+1+2")]
    TrigramAfter,
}

#[derive(Debug, PartialEq)]
enum Value {
    Category(String),
    /// For each class: how much more often the written one has this context, as a share of all.
    Differences(Vec<f64>),
}

impl Feature {
    pub const ALL: [Self; 18] = [
        Self::TagPairBefore,
        Self::SecondTagBefore,
        Self::TagBefore,
        Self::TagAfter,
        Self::SecondTagAfter,
        Self::TagPairAfter,
        Self::ChunkBefore,
        Self::ChunkAfter,
        Self::SecondChunkAfter,
        Self::ChunkPairAfter,
        Self::VowelAfter,
        Self::ConsonantAfter,
        Self::SignAfter,
        Self::BigramBefore,
        Self::BigramAfter,
        Self::TrigramAround,
        Self::TrigramBefore,
        Self::TrigramAfter,
    ];

    fn value(self, slot: Slot, counts: &Counts) -> Value {
        let tag = |distance| slot.neighbour(distance).map_or("", |word| word.tag);
        let chunk = |distance| {
            slot.neighbour(distance)
                .map_or("", |word| word.chunk.label())
        };
        let word = |distance| slot.neighbour(distance).map(|word| word.folded.as_str());
        let category = |parts: &[&str]| Value::Category(parts.join("-"));
        let next_starts = |test: &dyn Fn(char) -> bool| {
            category(&[if word(1).is_some_and(|word| word.starts_with(test)) {
                "1"
            } else {
                "0"
            }])
        };
        let is_vowel = |letter| "aeiou".contains(letter);
        let ngram = |before: &[_], after: &[_]| {
            let shares = counts.shares(before, slot.words, after).unwrap_or_default();
            Value::Differences(
                shares
                    .iter()
                    .map(|share| shares[slot.written] - share)
                    .collect(),
            )
        };
        match self {
            Self::TagPairBefore => category(&[tag(-2), tag(-1)]),
            Self::SecondTagBefore => category(&[tag(-2)]),
            Self::TagBefore => category(&[tag(-1)]),
            Self::TagAfter => category(&[tag(1)]),
            Self::SecondTagAfter => category(&[tag(2)]),
            Self::TagPairAfter => category(&[tag(1), tag(2)]),
            Self::ChunkBefore => category(&[chunk(-1)]),
            Self::ChunkAfter => category(&[chunk(1)]),
            Self::SecondChunkAfter => category(&[chunk(2)]),
            Self::ChunkPairAfter => category(&[chunk(1), chunk(2)]),
            Self::VowelAfter => next_starts(&is_vowel),
            Self::ConsonantAfter => next_starts(&|first| first.is_alphabetic() && !is_vowel(first)),
            Self::SignAfter => next_starts(&|first| !first.is_alphabetic()),
            Self::BigramBefore => ngram(&[word(-1)], &[]),
            Self::BigramAfter => ngram(&[], &[word(1)]),
            Self::TrigramAround => ngram(&[word(-1)], &[word(1)]),
            Self::TrigramBefore => ngram(&[word(-1), word(-2)], &[]),
            Self::TrigramAfter => ngram(&[], &[word(1), word(2)]),
        }
    }
}

/// The facts that hold at a slot, hashed. The first is what was written there.
pub(super) fn facts(slot: Slot, counts: &Counts, without: &BTreeSet<Feature>) -> Vec<u64> {
    let mut facts = vec![hash([u64::MAX, slot.written as u64])];
    for feature in Feature::ALL
        .into_iter()
        .filter(|feature| !without.contains(feature))
    {
        match feature.value(slot, counts) {
            Value::Category(name) => facts.push(hash([feature as u64, hash(name.bytes())])),
            Value::Differences(differences) => {
                let telling = (0..)
                    .zip(differences)
                    .filter(|&(_, difference)| difference != 0.0);
                facts
                    .extend(telling.map(|(class, difference)| {
                        hash([feature as u64, class, band(difference)])
                    }));
            }
        }
    }
    facts
}

/// Differences span several powers of ten, which no single linear weight fits. So the learners get
/// the sign and the size to within a factor of three.
fn band(difference: f64) -> u64 {
    const BOUNDS: [f64; 6] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
    let size = BOUNDS.partition_point(|&bound| bound < difference.abs());
    2 * size as u64 + u64::from(difference < 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::Sentence;
    use crate::{Chunk, Gaps};

    const WORDS: [&str; 2] = ["the", "a"];

    fn slot<'a>(sentence: &'a Sentence, at: usize) -> Slot<'a, 'static> {
        Slot::at(sentence, &WORDS, Gaps::BeforeAnyWord, at).unwrap()
    }

    fn check_differences(feature: Feature, text: &str, at: usize, expected: [f64; 3]) {
        let prose = [
            ("in the big house", 100),
            ("in a big house", 50),
            ("in big house", 850),
        ];
        let counts = Counts::new(
            &prose
                .map(|(sentence, times)| vec![sentence; times])
                .concat(),
            &WORDS,
        );
        let Value::Differences(found) = feature.value(slot(&Sentence::new(text), at), &counts)
        else {
            panic!("{feature:?} is a category");
        };
        assert_eq!(found.len(), expected.len());
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() < 1e-12),
            "{feature:?}: {found:?}"
        );
    }

    #[test]
    fn the_papers_worked_example_gives_one_twentieth() {
        check_differences(
            Feature::TrigramAfter,
            "the big house",
            0,
            [0.0, 0.05, -0.75],
        );
    }

    #[test]
    fn every_ngram_feature_weighs_a_gap_against_each_word() {
        for &feature in &Feature::ALL[13..] {
            check_differences(feature, "in big house", 1, [0.75, 0.8, 0.0]);
        }
    }

    #[test]
    fn categories_are_those_of_the_papers_examples() {
        let mut sentence = Sentence::new("In May the economy grew");
        let tags = ["IN", "NNP", "DT", "NN", "VBD"];
        let chunks = [
            Chunk::Outside,
            Chunk::Outside,
            Chunk::Outside,
            Chunk::Begins,
            Chunk::Inside,
        ];
        for (index, word) in sentence.words.iter_mut().enumerate() {
            (word.tag, word.chunk) = (tags[index], chunks[index]);
        }
        let expected = "IN-NNP IN NNP NN VBD NN-VBD O B I B-I 1 0 0".split(' ');
        for (feature, expected) in Feature::ALL.into_iter().zip(expected) {
            assert_eq!(
                feature.value(slot(&sentence, 2), &Counts::default()),
                Value::Category(expected.to_owned())
            );
        }
    }

    #[test]
    fn each_feature_can_be_switched_off() {
        let counts = Counts::new(&["in the big house"], &WORDS);
        let sentence = Sentence::new("in a big house");
        let count = |without: &[Feature]| {
            facts(
                slot(&sentence, 1),
                &counts,
                &without.iter().copied().collect(),
            )
            .len()
        };
        for feature in Feature::ALL {
            assert_eq!(count(&[feature]), count(&[]) - 1, "{feature:?}");
        }
        assert_eq!(count(&Feature::ALL), 1);
    }
}
