//! A chunk is a noun or pronoun with the modifiers before it. As in the paper's example,
//! "in the [United States]", the determiner stays outside.

use emend_corrupt::perceptron::{Perceptron, hash, numbered};
use emend_corrupt::treebank::Word;
use serde::{Deserialize, Serialize};

use crate::sentence::fold;

/// A word's place in a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chunk {
    Begins,
    Inside,
    Outside,
}

impl Chunk {
    /// `B`, `I` or `O`.
    pub fn label(self) -> &'static str {
        match self {
            Self::Begins => "B",
            Self::Inside => "I",
            Self::Outside => "O",
        }
    }
}

/// The chunks that a sentence's dependencies imply.
pub(super) fn derive(words: &[Word]) -> Vec<Chunk> {
    // The bound stops at a cycle, which a faulty treebank may have.
    let top = |start| {
        std::iter::successors(Some(start), |&at| modified(words, at))
            .take(words.len())
            .last()
            .unwrap_or(start)
    };
    let tops: Vec<_> = (0..words.len()).map(top).collect();
    let mut chunks = Vec::new();
    for run in tops.chunk_by(|a, b| a == b) {
        let (start, top) = (chunks.len(), run[0]);
        let end = start + run.len();
        let tag = words[top].tag;
        if (start..end).contains(&top) && (tag.starts_with("NN") || matches!(tag, "PRP" | "CD")) {
            chunks.push(Chunk::Begins);
            chunks.resize(end, Chunk::Inside);
        }
        chunks.resize(end, Chunk::Outside);
    }
    chunks
}

/// The word whose chunk the one at `at` shares.
fn modified(words: &[Word], at: usize) -> Option<usize> {
    let word = &words[at];
    let head = words.iter().position(|other| other.id == word.head)?;
    let shares = match word.relation {
        "amod" | "compound" | "nummod" | "nmod:poss" | "nmod:desc" => at < head,
        "advmod" => at < head && words[head].relation == "amod",
        "flat" | "goeswith" => true,
        _ => matches!(word.tag, "HYPH" | "POS"),
    };
    shares.then_some(head)
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Chunker(Perceptron);

#[derive(Clone, Copy, Default)]
struct Look {
    word: u64,
    tag: u64,
}

impl Chunker {
    pub fn train(sentences: &[Vec<Word>], seed: u64) -> Self {
        let examples = sentences.iter().map(|words| {
            let looks = words.iter().map(|word| look(word.text, word.tag));
            looks
                .zip(derive(words).into_iter().map(Chunk::label))
                .collect()
        });
        Self(Perceptron::train(examples.collect(), features, seed))
    }

    pub fn chunks(&self, words: &[&str], tags: &[&str]) -> Vec<Chunk> {
        let looks = std::iter::zip(words, tags).map(|(word, tag)| look(word, tag));
        let chunk = |label| match label {
            "B" => Chunk::Begins,
            "I" => Chunk::Inside,
            _ => Chunk::Outside,
        };
        self.0
            .label(looks, features)
            .into_iter()
            .map(chunk)
            .collect()
    }
}

fn look(word: &str, tag: &str) -> Look {
    Look {
        word: hash(fold(word).bytes()),
        tag: hash(tag.bytes()),
    }
}

fn features(window: &[Look; 5], history: [usize; 2]) -> [u64; 11] {
    let [far_left, left, this, right, far_right] = window;
    let last = history[1] as u64;
    numbered([
        [this.tag, last],
        [this.word, last],
        [hash([left.tag, this.tag]), last],
        [hash([this.tag, right.tag]), last],
        [hash([left.tag, this.tag]), right.tag],
        [hash([this.tag, right.tag]), far_right.tag],
        [hash([far_left.tag, left.tag]), this.tag],
        [this.word, right.tag],
        [left.word, this.tag],
        [right.word, this.tag],
        [this.tag, 0],
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words are written as `id/tag/head/relation`.
    fn check(sentence: &str, expected: &str) {
        let words = sentence.split(' ').map(|word| {
            let [id, tag, head, relation] = word.split('/').collect::<Vec<_>>().try_into().unwrap();
            Word {
                id,
                text: id,
                tag,
                head,
                relation,
            }
        });
        let chunks = derive(&words.collect::<Vec<_>>());
        assert_eq!(
            chunks.into_iter().map(Chunk::label).collect::<String>(),
            expected
        );
    }

    #[test]
    fn modifiers_join_their_noun_and_determiners_do_not() {
        check(
            "in/IN/States/case the/DT/States/det United/NNP/States/compound States/NNP/0/root",
            "OOBI",
        );
        check("very/RB/old/advmod old/JJ/men/amod men/NNS/0/root", "BII");
    }

    #[test]
    fn neighbouring_phrases_stay_apart() {
        check("give/VB/0/root me/PRP/give/iobj time/NN/give/obj", "OBB");
        check("is/VBZ/fun/cop also/RB/fun/advmod fun/NN/0/root", "OOB");
    }

    #[test]
    fn a_cycle_is_survived() {
        check("a/NN/b/flat b/NN/a/flat", "OO");
    }
}
