use std::collections::BTreeSet;

use emend_text::{TokenKind, tokens};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::require;
use crate::sentence::{Sentence, fold};

const ARTICLES: &[&str] = &["a", "an", "the", "this"];
const PREPOSITIONS: &[&str] = &[
    "as", "at", "but", "by", "for", "from", "in", "of", "on", "out", "over", "since", "than", "to",
    "up", "with",
];

/// Words that writers take for one another, and the errors to look for among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConfusionSet {
    pub words: Words,
    pub errors: BTreeSet<ErrorKind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Words {
    /// The paper's: a, an, the and this.
    Articles,
    /// The paper's sixteen.
    Prepositions,
    /// In lower case.
    List(Vec<String>),
}

/// What can be wrong with a word of a confusion set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    Replaced,
    Unnecessary,
    Missing,
}

impl ErrorKind {
    pub const ALL: [Self; 3] = [Self::Replaced, Self::Unnecessary, Self::Missing];
}

impl ConfusionSet {
    /// With every kind of error.
    pub fn new(words: Words) -> Self {
        Self {
            words,
            errors: ErrorKind::ALL.into(),
        }
    }

    pub(crate) fn covers(&self, kind: ErrorKind) -> bool {
        self.errors.contains(&kind)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.words.check()?;
        require(!self.errors.is_empty(), "errors", "lists no kind of error")?;
        let has_choice = self.words.list().len() > 1 || !self.covers(ErrorKind::Replaced);
        require(
            has_choice,
            "words",
            "needs two words for one to replace the other",
        )
    }
}

impl Words {
    pub fn list(&self) -> Vec<&str> {
        match self {
            Self::Articles => ARTICLES.to_vec(),
            Self::Prepositions => PREPOSITIONS.to_vec(),
            Self::List(words) => words.iter().map(String::as_str).collect(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let words = self.list();
        require(!words.is_empty(), "words", "lists no word")?;
        for (index, &word) in words.iter().enumerate() {
            let is_word = tokens(word).first().is_some_and(|token| {
                token.kind == TokenKind::Word && token.span.len() == word.len()
            });
            require(
                is_word && fold(word) == word,
                "words",
                &format!("must list single words in lower case, not {word:?}"),
            )?;
            require(
                !words[..index].contains(&word),
                "words",
                &format!("lists {word:?} twice"),
            )?;
        }
        Ok(())
    }
}

/// Which of `words` stands at `at`, if it may be changed there.
pub(crate) fn member(words: &[&str], sentence: &Sentence, at: usize) -> Option<usize> {
    let index = words
        .iter()
        .position(|&word| word == sentence.words[at].folded)?;
    sentence.may_change(at).then_some(index)
}

/// Whether one of `words` could be missing before `at`. None is, next to another of them.
pub(crate) fn has_room(words: &[&str], sentence: &Sentence, at: usize) -> bool {
    sentence.may_insert_before(at)
        && !sentence.words[at.saturating_sub(1)..=at]
            .iter()
            .any(|word| words.contains(&word.folded.as_str()))
}
