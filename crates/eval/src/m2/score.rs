use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use super::Sentence;
use super::lattice::Lattice;
use super::max_match::max_match;
use crate::error::{LengthMismatch, same_length};
use crate::ratio;

/// Counts of edits. Displays as percentages: `P 41.62, R 21.40, F0.5 35.01`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Proposed edits that an annotator also made.
    pub correct: usize,
    pub proposed: usize,
    pub gold: usize,
}

/// Scores tokenised corrections, one for each sentence of `gold`, by MaxMatch.
///
/// Each sentence is judged by the annotator who is best for the score so far, so the order of
/// the sentences matters a little.
pub fn score(hypotheses: &[impl AsRef<str>], gold: &[Sentence]) -> Result<Score, LengthMismatch> {
    same_length("the hypothesis", hypotheses.len(), gold.len())?;
    let mut total = Score::default();
    for (hypothesis, sentence) in hypotheses.iter().zip(gold) {
        let source: Vec<_> = sentence.tokens.iter().map(String::as_str).collect();
        let hypothesis: Vec<_> = hypothesis.as_ref().split_whitespace().collect();
        let lattice = (source != hypothesis).then(|| Lattice::new(&source, &hypothesis));
        let totals = sentence
            .annotations
            .iter()
            .map(|annotation| match &lattice {
                Some(lattice) => total + max_match(lattice, &annotation.edits),
                None => {
                    total
                        + Score {
                            gold: annotation.edits.len(),
                            ..Score::default()
                        }
                }
            });
        total = totals.min_by(Score::best_first).unwrap_or(total);
    }
    Ok(total)
}

impl Score {
    /// From 0 to 1, and 1 if nothing was proposed.
    pub fn precision(self) -> f64 {
        ratio(self.correct, self.proposed)
    }

    /// From 0 to 1, and 1 if there was nothing to correct.
    pub fn recall(self) -> f64 {
        ratio(self.correct, self.gold)
    }

    /// F0.5, from 0 to 1: precision counts twice as much as recall.
    pub fn f_half(self) -> f64 {
        ratio(5 * self.correct, self.f_half_denominator())
    }

    /// Scaled to a whole number, so that equal scores compare as equal.
    fn f_half_denominator(self) -> usize {
        4 * self.proposed + self.gold
    }

    fn best_first(&self, other: &Self) -> Ordering {
        (other.f_half().total_cmp(&self.f_half()))
            .then(other.correct.cmp(&self.correct))
            .then(self.f_half_denominator().cmp(&other.f_half_denominator()))
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            correct: self.correct + other.correct,
            proposed: self.proposed + other.proposed,
            gold: self.gold + other.gold,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [precision, recall, f_half] =
            [self.precision(), self.recall(), self.f_half()].map(|share| 100.0 * share);
        write!(f, "P {precision:.2}, R {recall:.2}, F0.5 {f_half:.2}")
    }
}
