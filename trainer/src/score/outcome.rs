//! What a checker makes of a corpus, read as people would type it.

use std::{fmt, slice};

use emend_engine::{Category, Checker, Options, Span, Suggestion};
use emend_eval::Detokenised;
use emend_eval::m2::{self, Score};
use emend_text::Edit;
use rayon::prelude::*;

use super::corpora::{Corpus, Development};

pub struct Checked<'a> {
    pub gold: &'a m2::Sentence,
    pub typed: Detokenised,
    pub suggestions: Vec<Suggestion>,
}

impl Checked<'_> {
    /// The sentence with these suggestions applied, in the corpus's tokens.
    pub fn corrected(&self, suggestions: &[Suggestion]) -> String {
        let edit = |found: &Suggestion| {
            Some(Edit::new(
                Span::new(found.start, found.end),
                found.replacements.first()?,
            ))
        };
        self.typed
            .retokenise(&suggestions.iter().filter_map(edit).collect::<Vec<_>>())
            .join(" ")
    }

    /// Whether an annotator made this change too.
    pub fn is_right(&self, suggestion: &Suggestion) -> bool {
        matches(&self.corrected(slice::from_ref(suggestion)), self.gold)
    }
}

/// Whether a correction has any of a sentence's gold edits.
pub fn matches(corrected: &str, gold: &m2::Sentence) -> bool {
    m2::score(&[corrected], slice::from_ref(gold)).is_ok_and(|score| score.correct > 0)
}

pub struct Outcome<'a> {
    pub name: &'static str,
    pub sentences: Vec<Checked<'a>>,
    pub corrected: Vec<String>,
    pub score: Score,
}

impl<'a> Outcome<'a> {
    pub fn new(checker: &Checker, options: &Options, corpus: &'a Corpus) -> Self {
        let check = |gold: &'a m2::Sentence| {
            let typed = gold.detokenised();
            let suggestions = checker.check(typed.text(), options).unwrap_or_default();
            let checked = Checked {
                gold,
                typed,
                suggestions,
            };
            (checked.corrected(&checked.suggestions), checked)
        };
        let (corrected, sentences): (Vec<_>, _) = corpus.sentences.par_iter().map(check).unzip();
        let score = m2::score(&corrected, &corpus.sentences).expect("each sentence was corrected");
        Self {
            name: corpus.name,
            sentences,
            corrected,
            score,
        }
    }
}

/// In the order of [`Development::corpora`]. Displays as one line.
pub struct Outcomes<'a>(pub [Outcome<'a>; 3]);

impl<'a> Outcomes<'a> {
    pub fn new(checker: &Checker, options: &Options, sets: &'a Development) -> Self {
        Self(
            sets.corpora
                .each_ref()
                .map(|corpus| Outcome::new(checker, options, corpus)),
        )
    }

    /// The mean F0.5, in per cent.
    pub fn development_score(&self) -> f64 {
        self.0
            .iter()
            .map(|outcome| 100.0 * outcome.score.f_half())
            .sum::<f64>()
            / 3.0
    }

    /// The share of the web sentences that both annotators left alone and we did not, in per cent.
    pub fn false_alarms(&self) -> f64 {
        let [_, _, web] = &self.0;
        let clean = web
            .sentences
            .iter()
            .filter(|checked| checked.gold.is_clean());
        let flagged = clean
            .clone()
            .filter(|checked| !checked.suggestions.is_empty());
        100.0 * flagged.count() as f64 / clean.count().max(1) as f64
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Checked<'a>> {
        self.0.iter().flat_map(|outcome| &outcome.sentences)
    }

    /// Each suggestion that the annotations can judge, and whether it is right.
    pub fn verdicts(&self) -> Vec<(&Suggestion, bool)> {
        let mut verdicts = Vec::new();
        // JFLEG's edits were aligned without regard to case, so they hold no change of it.
        for (outcome, marks_case) in self.0.iter().zip([true, false, true]) {
            for checked in &outcome.sentences {
                let judged = checked
                    .suggestions
                    .iter()
                    .filter(|found| marks_case || found.category != Category::Capitalization);
                verdicts.extend(judged.map(|found| (found, checked.is_right(found))));
            }
        }
        verdicts
    }
}

impl fmt::Display for Outcomes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self
            .0
            .each_ref()
            .map(|outcome| format!("{:.1}", 100.0 * outcome.score.f_half()));
        let (mean, alarms) = (self.development_score(), self.false_alarms());
        write!(
            f,
            "development {mean:.1} ({}), {alarms:.1}% false alarms",
            each.join(", ")
        )
    }
}
