use std::fmt;

use emend_text::{Corrector, EditError, apply};
use serde::{Deserialize, Serialize};

use super::change::{Change, Rewrite};
use super::{ErrorType, GoldError, Sentence, WordClass};
use crate::ratio;

/// Each is stricter than the one before. Displays as three lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    /// The edit overlaps an error.
    pub detection: Counts,
    /// It has the error's exact extent and type.
    pub recognition: Counts,
    /// It also gives an accepted correction.
    pub correction: Counts,
}

/// Counts of edits. Displays as percentages: `P 18.11, R 23.04, F 20.28`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub correct: usize,
    pub proposed: usize,
    pub gold: usize,
}

/// Scores a corrector on the errors of `classes`. Fails only if its edits cannot be applied.
///
/// Its changes to other words are ignored, so a general corrector can be scored too.
pub fn score(
    corrector: &(impl Corrector + ?Sized),
    corpus: &[Sentence],
    classes: &[WordClass],
) -> Result<Scores, EditError> {
    let mut scores = Scores::default();
    for Sentence { text, errors } in corpus {
        let edits = corrector.edits(text);
        apply(text, &edits)?;
        let changes = edits
            .iter()
            .flat_map(|edit| Rewrite::new(text, edit).word_by_word());
        let proposed: Vec<_> = changes
            .filter_map(|change| Proposed::new(change, classes))
            .collect();
        let gold: Vec<_> = errors
            .iter()
            .filter(|error| classes.contains(&error.kind.class))
            .collect();
        scores.detection.add(&proposed, &gold, Proposed::detects);
        scores
            .recognition
            .add(&proposed, &gold, Proposed::recognises);
        scores.correction.add(&proposed, &gold, Proposed::corrects);
    }
    Ok(scores)
}

struct Proposed {
    change: Change,
    kind: ErrorType,
}

impl Proposed {
    fn new(change: Change, classes: &[WordClass]) -> Option<Self> {
        let class = *classes.iter().find(|&&class| change.is_within(class))?;
        let operation = change.operation();
        Some(Self {
            change,
            kind: ErrorType { operation, class },
        })
    }

    fn detects(&self, error: &GoldError) -> bool {
        self.change.span == error.span || self.change.span.overlaps(error.span)
    }

    fn recognises(&self, error: &GoldError) -> bool {
        self.change.span == error.span && self.kind == error.kind
    }

    fn corrects(&self, error: &GoldError) -> bool {
        self.recognises(error) && error.corrections.contains(&self.change.added)
    }
}

impl Counts {
    /// No edit is credited with two errors, and no error is found twice.
    fn add(
        &mut self,
        proposed: &[Proposed],
        gold: &[&GoldError],
        finds: fn(&Proposed, &GoldError) -> bool,
    ) {
        let mut unused: Vec<_> = proposed.iter().collect();
        for error in gold {
            if let Some(index) = unused.iter().position(|edit| finds(edit, error)) {
                unused.remove(index);
                self.correct += 1;
            }
        }
        self.proposed += proposed.len();
        self.gold += gold.len();
    }

    /// From 0 to 1, and 1 if nothing was proposed.
    pub fn precision(self) -> f64 {
        ratio(self.correct, self.proposed)
    }

    /// From 0 to 1, and 1 if there was nothing to find.
    pub fn recall(self) -> f64 {
        ratio(self.correct, self.gold)
    }

    /// From 0 to 1. Precision and recall count alike.
    pub fn f_one(self) -> f64 {
        ratio(2 * self.correct, self.proposed + self.gold)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [precision, recall, f_one] =
            [self.precision(), self.recall(), self.f_one()].map(|share| 100.0 * share);
        write!(f, "P {precision:.2}, R {recall:.2}, F {f_one:.2}")
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "detection   {}", self.detection)?;
        writeln!(f, "recognition {}", self.recognition)?;
        write!(f, "correction  {}", self.correction)
    }
}
