//! The knowledge-based corrector of Hirst and Budanitsky (2005).

mod taxonomy;
mod wordnet;

use emend_text::{Corrector, Edit};
use serde::{Deserialize, Serialize};

use crate::change::Change;
use crate::error::{require, require_chance};
use crate::sentence::Sentence;
use crate::spelling::near_spellings;
use crate::{Analyser, Error};
use taxonomy::Meaning;
pub use wordnet::WordNet;

/// Nearly any string of two letters is in WordNet, and one letter off from many more.
const SHORTEST_NOUN: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CohesionSettings {
    /// How many nouns on each side of a noun are its context.
    pub window: usize,
    /// The [relatedness](WordNet::relatedness) from which two nouns belong together.
    pub threshold: f64,
}

impl Default for CohesionSettings {
    fn default() -> Self {
        Self {
            window: 20,
            threshold: 0.85,
        }
    }
}

impl CohesionSettings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.window > 0, "window", "must be at least 1")?;
        require_chance(self.threshold, "threshold")
    }
}

/// Respells a noun that is related to none around it, if a noun one letter off is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cohesion {
    pub(crate) settings: CohesionSettings,
    analyser: Analyser,
    wordnet: WordNet,
}

struct Noun<'a> {
    sentence: &'a Sentence<'a>,
    at: usize,
    meaning: Meaning,
}

impl Cohesion {
    pub fn new(
        settings: CohesionSettings,
        analyser: Analyser,
        wordnet: WordNet,
    ) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            settings,
            analyser,
            wordnet,
        })
    }

    fn nouns<'a>(&self, sentence: &'a Sentence) -> impl Iterator<Item = Noun<'a>> {
        let words = sentence.words.iter().enumerate();
        let nouns = words.filter(|(_, word)| {
            matches!(word.tag, "NN" | "NNS") && word.text.len() >= SHORTEST_NOUN
        });
        nouns.filter_map(move |(at, word)| {
            let meaning = self.wordnet.meaning(&word.folded)?;
            Some(Noun {
                sentence,
                at,
                meaning,
            })
        })
    }

    fn respell(&self, nouns: &[Noun], index: usize) -> Option<Edit> {
        let CohesionSettings { window, threshold } = self.settings;
        let Noun {
            sentence,
            at,
            meaning,
        } = &nouns[index];
        let fit = |meaning: &Meaning| {
            let context = nouns[..index]
                .iter()
                .rev()
                .take(window)
                .chain(nouns[index + 1..].iter().take(window));
            context
                .map(|other| meaning.relatedness(&other.meaning))
                .fold(0.0, f64::max)
        };
        if !sentence.may_change(*at) || fit(meaning) >= threshold {
            return None;
        }
        let is_noun =
            |spelling: &str| spelling.len() >= SHORTEST_NOUN && self.wordnet.knows(spelling);
        let (_, spelling) = near_spellings(&sentence.words[*at].folded, is_noun)
            .into_iter()
            .filter_map(|spelling| Some((fit(&self.wordnet.meaning(&spelling)?), spelling)))
            .filter(|(fit, _)| *fit >= threshold)
            .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(Change::Replace(&spelling).edit(sentence, *at))
    }
}

impl Corrector for Cohesion {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let sentences: Vec<_> = Sentence::all(text)
            .map(|sentence| self.analyser.annotate(sentence))
            .collect();
        let nouns: Vec<_> = sentences
            .iter()
            .flat_map(|sentence| self.nouns(sentence))
            .collect();
        (0..nouns.len())
            .filter_map(|index| self.respell(&nouns, index))
            .collect()
    }
}
