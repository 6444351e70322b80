//! The noisy channel of Mays, Damerau and Mercer (1991).

use emend_text::{Corrector, Edit};
use serde::{Deserialize, Serialize};

use crate::change::{Candidate, Change, choose};
use crate::confusion::{has_room, member};
use crate::error::{require, require_chance};
use crate::sentence::Sentence;
use crate::spelling::near_spellings;
use crate::{ConfusionSet, Error, ErrorKind, LanguageModel, Proposal, State, WordId, Words};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatisticalSettings {
    /// The chance that a word was written wrongly, shared evenly among its alternatives.
    pub alpha: f64,
    pub alternatives: Alternatives,
}

/// What else the writer may have meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Alternatives {
    Sets(Vec<ConfusionSet>),
    /// The model's words that are one letter off. Words that it does not know stay as they are.
    NearSpellings,
}

impl Default for StatisticalSettings {
    fn default() -> Self {
        let sets = [Words::Articles, Words::Prepositions].map(ConfusionSet::new);
        Self {
            alpha: 0.005,
            alternatives: Alternatives::Sets(sets.into()),
        }
    }
}

impl StatisticalSettings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require_chance(self.alpha, "alpha")?;
        let Alternatives::Sets(sets) = &self.alternatives else {
            return Ok(());
        };
        require(!sets.is_empty(), "sets", "lists no confusion set")?;
        sets.iter().try_for_each(ConfusionSet::check)
    }
}

/// Changes a word where the sentence gains more in likelihood than an error costs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Statistical {
    pub(crate) settings: StatisticalSettings,
    model: LanguageModel,
}

impl Statistical {
    pub fn new(settings: StatisticalSettings, model: LanguageModel) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { settings, model })
    }

    /// The confidence is the channel's chance for the change against leaving the word alone.
    pub fn proposals(&self, text: &str) -> Vec<Proposal> {
        let propose = |sentence| {
            let reading = Reading::new(&self.model, &sentence);
            let mut candidates = match &self.settings.alternatives {
                Alternatives::Sets(sets) => sets
                    .iter()
                    .flat_map(|set| self.confusions(set, &reading))
                    .collect(),
                Alternatives::NearSpellings => self.respellings(&reading),
            };
            candidates.retain(|candidate| candidate.confidence > 0.5);
            choose(&sentence, candidates, self.model.order() - 1)
        };
        Sentence::all(text).flat_map(propose).collect()
    }

    fn confusions<'a>(&self, set: &'a ConfusionSet, reading: &Reading) -> Vec<Candidate<'a>> {
        let (words, sentence) = (set.words.list(), reading.sentence);
        let known = || words.iter().copied().filter(|word| self.model.knows(word));
        let mut candidates = Vec::new();
        for (at, word) in sentence.words.iter().enumerate() {
            let mut offer = |change| {
                let confidence = self.confidence(reading.gain(at, change), words.len());
                candidates.push(Candidate {
                    at,
                    change,
                    confidence,
                });
            };
            let is_member = member(&words, sentence, at).is_some();
            if is_member && set.covers(ErrorKind::Replaced) {
                known()
                    .filter(|&other| other != word.folded)
                    .map(Change::Replace)
                    .for_each(&mut offer);
            }
            if is_member && set.covers(ErrorKind::Unnecessary) {
                offer(Change::Remove);
            }
            // Without a tagger there is no telling whether a first word should keep its capital.
            if set.covers(ErrorKind::Missing) && !word.is_first && has_room(&words, sentence, at) {
                known().map(Change::InsertBefore).for_each(offer);
            }
        }
        candidates
    }

    fn respellings(&self, reading: &Reading) -> Vec<Candidate<'_>> {
        let near = |word: &str| near_spellings(word, |spelling| self.model.knows(spelling));
        let mut candidates = Vec::new();
        for (at, word) in reading.sentence.words.iter().enumerate() {
            if !reading.sentence.may_change(at) || !self.model.knows(&word.folded) {
                continue;
            }
            for spelling in near(&word.folded) {
                let change = Change::Replace(self.model.word(self.model.id(&spelling)));
                let gain = reading.gain(at, change);
                // Counting the meant word's own slips is slow, and can only lower the confidence.
                if self.confidence(gain, 1) > 0.5 {
                    let confidence = self.confidence(gain, near(&spelling).len().max(1));
                    candidates.push(Candidate {
                        at,
                        change,
                        confidence,
                    });
                }
            }
        }
        candidates
    }

    fn confidence(&self, gain: f32, alternatives: usize) -> f64 {
        let alpha = self.settings.alpha;
        let odds_against = (1.0 - alpha) / (alpha / alternatives as f64) * f64::from(-gain).exp();
        1.0 / (1.0 + odds_against)
    }
}

impl Corrector for Statistical {
    fn edits(&self, text: &str) -> Vec<Edit> {
        self.proposals(text)
            .into_iter()
            .map(|proposal| proposal.edit)
            .collect()
    }
}

/// A sentence as the model reads it.
struct Reading<'a> {
    model: &'a LanguageModel,
    sentence: &'a Sentence<'a>,
    /// With the end of the sentence.
    ids: Vec<WordId>,
    /// The state before each of `ids`.
    states: Vec<State>,
}

impl<'a> Reading<'a> {
    fn new(model: &'a LanguageModel, sentence: &'a Sentence<'a>) -> Self {
        let words = sentence.words.iter().map(|word| model.id(&word.folded));
        let ids: Vec<_> = words.chain([WordId::END]).collect();
        let states = ids.iter().scan(model.start(), |state, &id| {
            Some(std::mem::replace(state, model.advance(*state, id).1))
        });
        Self {
            states: states.collect(),
            model,
            sentence,
            ids,
        }
    }

    /// How much a change adds to the sentence's log probability. It is felt for `order` words.
    fn gain(&self, at: usize, change: Change) -> f32 {
        let old = &self.ids[at..self.ids.len().min(at + self.model.order())];
        let (added, kept) = match change {
            Change::Replace(word) => (Some(word), &old[1..]),
            Change::Remove => (None, &old[1..]),
            Change::InsertBefore(word) => (Some(word), old),
        };
        let new = added
            .map(|word| self.model.id(word))
            .into_iter()
            .chain(kept.iter().copied());
        self.model.score_from(self.states[at], new)
            - self.model.score_from(self.states[at], old.iter().copied())
    }
}
