//! Parts of speech and noun chunks, learnt from a dependency treebank.

mod chunks;
mod forms;
mod treebank;

use emend_corrupt::tagger::Tagger;
use emend_corrupt::treebank::tagged;
use serde::{Deserialize, Serialize};

use crate::Stored;
use crate::sentence::Sentence;
pub use chunks::Chunk;
use chunks::Chunker;
use forms::Forms;
pub use treebank::Treebank;

/// A part-of-speech tagger and a chunker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Analyser {
    forms: Forms,
    tagger: Tagger,
    chunker: Chunker,
}

/// What an [`Analyser`] says of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis<'a> {
    /// A Penn tag, or `OWNER` for "John's" and `SUBJECT+VERB` for "it's".
    pub tag: &'a str,
    pub chunk: Chunk,
}

/// The shares of words that were labelled right, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub tags: f64,
    /// From the tagger's own tags.
    pub chunks: f64,
}

impl Analyser {
    pub fn train(treebank: &Treebank, seed: u64) -> Self {
        let sentences: Vec<_> = treebank
            .sentences
            .iter()
            .map(|words| tagged(words))
            .collect();
        let forms = Forms::new(sentences.iter().flatten().map(|&(word, _)| word));
        Self {
            tagger: Tagger::train(&sentences, &forms, seed),
            chunker: Chunker::train(&treebank.sentences, seed),
            forms,
        }
    }

    /// Analyses the tokens of one sentence, as `emend_text` cuts them.
    pub fn analyse(&self, words: &[&str]) -> Vec<Analysis<'_>> {
        let tags = self.tagger.tag(words.iter().copied(), &self.forms);
        let chunks = self.chunker.chunks(words, &tags);
        std::iter::zip(tags, chunks)
            .map(|(tag, chunk)| Analysis { tag, chunk })
            .collect()
    }

    pub fn accuracy(&self, treebank: &Treebank) -> Accuracy {
        let (mut total, mut tags, mut chunks) = (0, 0, 0);
        for words in &treebank.sentences {
            let found = self.analyse(&words.iter().map(|word| word.text).collect::<Vec<_>>());
            for ((found, word), chunk) in found.iter().zip(words).zip(chunks::derive(words)) {
                total += 1;
                tags += u32::from(found.tag == word.tag);
                chunks += u32::from(found.chunk == chunk);
            }
        }
        let [tags, chunks] = [tags, chunks].map(|right| f64::from(right) / f64::from(total));
        Accuracy { tags, chunks }
    }

    pub(crate) fn annotate<'a>(&'a self, mut sentence: Sentence<'a>) -> Sentence<'a> {
        let words: Vec<_> = sentence.words.iter().map(|word| word.text).collect();
        for (word, Analysis { tag, chunk }) in sentence.words.iter_mut().zip(self.analyse(&words)) {
            (word.tag, word.chunk) = (tag, chunk);
        }
        sentence
    }
}

impl Stored for Analyser {
    const KIND: &'static str = "analyser";
}
