use serde::{Deserialize, Serialize};

use super::calibration::{Calibration, Outcome};
use super::instances::Instance;
use super::linear::{Linear, best};
use super::slot::error_kind;
use crate::ErrorKind;

/// What is learnt for one confusion set.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Model {
    linear: Linear,
    /// By kind of error.
    calibrations: [Calibration; 3],
}

pub(super) struct Correction {
    pub kind: ErrorKind,
    pub class: usize,
    pub confidence: f64,
}

impl Model {
    /// Instances hold far more errors than writing does, so an error weighs only `error_rate`.
    pub fn calibrate(linear: Linear, held_out: &[Instance], error_rate: f64) -> Self {
        let scores: Vec<_> = held_out
            .iter()
            .map(|instance| linear.scores(&instance.facts))
            .collect();
        let calibrations = ErrorKind::ALL.map(|kind| {
            let outcomes = held_out
                .iter()
                .zip(&scores)
                .filter_map(|(instance, scores)| {
                    let (class, margin) = best_correction(scores, instance.written, kind)?;
                    let is_error = instance.written != instance.meant;
                    let weight = if is_error {
                        error_rate
                    } else {
                        1.0 - error_rate
                    };
                    Some(Outcome {
                        margin,
                        is_right: class == instance.meant,
                        weight,
                    })
                });
            Calibration::fit(outcomes.collect())
        });
        Self {
            linear,
            calibrations,
        }
    }

    /// The best correction for each kind of error that `written` could be.
    pub fn corrections(
        &self,
        facts: &[u64],
        written: usize,
    ) -> impl Iterator<Item = Correction> + use<> {
        let scores = self.linear.scores(facts);
        let kinds = ErrorKind::ALL.into_iter().zip(self.calibrations);
        kinds.filter_map(move |(kind, calibration)| {
            let (class, margin) = best_correction(&scores, written, kind)?;
            Some(Correction {
                kind,
                class,
                confidence: calibration.chance(margin),
            })
        })
    }
}

/// A class and its lead over all the others.
fn best_correction(scores: &[f32], written: usize, kind: ErrorKind) -> Option<(usize, f64)> {
    let class = best(scores, |meant| {
        error_kind(written, meant, scores.len() - 1) == Some(kind)
    })?;
    let rival = best(scores, |other| other != class)?;
    Some((class, f64::from(scores[class] - scores[rival])))
}
