use emend_text::{Corrector, Edit};
use serde::{Deserialize, Serialize};

use crate::change::Change;
use crate::confusion::member;
use crate::error::require;
use crate::sentence::Sentence;
use crate::{Error, Words};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BaselineSettings {
    pub words: Words,
    /// One of `words`.
    pub always: String,
}

impl BaselineSettings {
    pub fn always_the() -> Self {
        Self {
            words: Words::Articles,
            always: "the".to_owned(),
        }
    }

    pub fn always_of() -> Self {
        Self {
            words: Words::Prepositions,
            always: "of".to_owned(),
        }
    }
}

/// Replaces every word of a confusion set by the same one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Baseline {
    pub(crate) settings: BaselineSettings,
}

impl Baseline {
    pub fn new(settings: BaselineSettings) -> Result<Self, Error> {
        settings.words.check()?;
        let is_listed = settings.words.list().contains(&settings.always.as_str());
        require(is_listed, "always", "must be one of `words`")?;
        Ok(Self { settings })
    }
}

impl Corrector for Baseline {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let (words, always) = (self.settings.words.list(), &self.settings.always);
        let mut edits = Vec::new();
        for sentence in Sentence::all(text) {
            let others = (0..sentence.words.len()).filter(|&at| {
                member(&words, &sentence, at).is_some_and(|index| words[index] != always)
            });
            edits.extend(others.map(|at| Change::Replace(always).edit(&sentence, at)));
        }
        edits
    }
}
