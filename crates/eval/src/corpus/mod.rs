//! Learner corpora as pairs of sentences, written as a person would type them.
//!
//! ```
//! use emend_eval::corpus::Format;
//!
//! let pairs = Format::Essays.pairs(r#"{"text": "She go.", "edits": [[0, [[4, 6, "goes"]]]]}"#)?;
//! assert_eq!(pairs[0].target, "She goes.");
//! # Ok::<(), emend_eval::ParseError>(())
//! ```

pub mod essays;
mod lang8;
mod parallel;

use serde::{Deserialize, Serialize};

use crate::tokenised::Convention;
use crate::{Detokenised, ParseError, m2};
pub use parallel::parallel;

/// A sentence and its correction. The two are equal if there was nothing to correct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub source: String,
    pub target: String,
}

/// The formats that keep a corpus in one file. [`parallel()`] reads one that is in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// NUCLE, CoNLL, and the BEA-2019 releases of Lang-8, FCE and W&I.
    M2,
    /// The JSON Lines of FCE and W&I.
    #[serde(alias = "fce", alias = "wi")]
    Essays,
    /// The tab-separated `entries` files of the Lang-8 Corpus of Learner English.
    Lang8,
    /// The JSON Lines of the raw Lang-8 Learner Corpora. Only journals in English are read.
    Lang8Raw,
    /// A source, a tab and a target on each line.
    Tsv,
}

impl Format {
    /// One pair for each correction of each sentence.
    pub fn pairs(self, text: &str) -> Result<Vec<Pair>, ParseError> {
        match self {
            Self::M2 => Ok(m2::parse(text)?
                .iter()
                .flat_map(m2::Sentence::pairs)
                .collect()),
            Self::Essays => Ok(essays::parse(text)?
                .into_iter()
                .map(|sentence| sentence.pair)
                .collect()),
            Self::Lang8 => lang8::parse_entries(text),
            Self::Lang8Raw => lang8::parse_journals(text),
            Self::Tsv => parallel::parse_tsv(text),
        }
    }
}

/// Turns tokenised pairs into typed ones. Pass a whole corpus, which shows how it was tokenised.
pub fn detokenise(pairs: &[Pair]) -> Vec<Pair> {
    let convention = Convention::of(pairs.iter().flat_map(|pair| pair.source.split_whitespace()));
    let typed = |pair: &Pair| {
        let [source, target] =
            [&pair.source, &pair.target].map(|side| side.split_whitespace().collect::<Vec<_>>());
        Pair::typed(&source, &target, convention)
    };
    pairs.iter().map(typed).collect()
}

impl Pair {
    fn new(source: &str, target: &str) -> Self {
        Self {
            source: single_spaced(source),
            target: single_spaced(target),
        }
    }

    pub(crate) fn typed<T: AsRef<str>>(source: &[T], target: &[T], convention: Convention) -> Self {
        let [source, target] =
            [source, target].map(|side| Detokenised::with_convention(side, convention));
        Self::new(source.text(), target.text())
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
