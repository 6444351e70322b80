//! Platt scaling: a logistic curve from a margin to the chance of being right.

use serde::{Deserialize, Serialize};

const NEWTON_STEPS: usize = 30;
/// Keeps the curve finite when the margin parts right from wrong without a fault.
const RIDGE: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub margin: f64,
    pub is_right: bool,
    pub weight: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Calibration {
    slope: f64,
    offset: f64,
}

impl Calibration {
    pub fn fit(mut outcomes: Vec<Outcome>) -> Self {
        // Without evidence, a correction is unlikely.
        outcomes.push(Outcome {
            margin: 0.0,
            is_right: false,
            weight: 0.1,
        });
        let mut curve = Self::default();
        for _ in 0..NEWTON_STEPS {
            let (step, loss) = (curve.newton_step(&outcomes), curve.loss(&outcomes));
            // A whole step can overshoot.
            let mut tries = (0..10)
                .map(|halvings| 0.5_f64.powi(halvings))
                .map(|share| Self {
                    slope: curve.slope - share * step.slope,
                    offset: curve.offset - share * step.offset,
                });
            match tries.find(|next| next.loss(&outcomes) < loss) {
                Some(better) => curve = better,
                None => break,
            }
        }
        curve
    }

    pub fn chance(self, margin: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * margin - self.offset).exp())
    }

    fn loss(self, outcomes: &[Outcome]) -> f64 {
        let surprise = |outcome: &Outcome| {
            let log_odds = self.slope * outcome.margin + self.offset;
            let against = if outcome.is_right {
                -log_odds
            } else {
                log_odds
            };
            outcome.weight * (against.max(0.0) + (-against.abs()).exp().ln_1p())
        };
        outcomes.iter().map(surprise).sum::<f64>()
            + RIDGE / 2.0 * (self.slope.powi(2) + self.offset.powi(2))
    }

    fn newton_step(self, outcomes: &[Outcome]) -> Self {
        let (mut by_slope, mut by_offset) = (RIDGE * self.slope, RIDGE * self.offset);
        let (mut slope_twice, mut by_both, mut offset_twice) = (RIDGE, 0.0, RIDGE);
        for &Outcome {
            margin,
            is_right,
            weight,
        } in outcomes
        {
            let chance = self.chance(margin);
            let miss = weight * (chance - f64::from(is_right));
            let curvature = weight * chance * (1.0 - chance);
            by_slope += miss * margin;
            by_offset += miss;
            slope_twice += curvature * margin * margin;
            by_both += curvature * margin;
            offset_twice += curvature;
        }
        let determinant = slope_twice * offset_twice - by_both * by_both;
        Self {
            slope: (offset_twice * by_slope - by_both * by_offset) / determinant,
            offset: (slope_twice * by_offset - by_both * by_slope) / determinant,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_the_weighted_share_that_was_right() {
        let outcomes = [
            (-40.0, true, 100.0),
            (-40.0, false, 900.0),
            (25.0, true, 700.0),
            (25.0, false, 300.0),
        ];
        let curve = Calibration::fit(
            outcomes
                .map(|(margin, is_right, weight)| Outcome {
                    margin,
                    is_right,
                    weight,
                })
                .into(),
        );
        assert!((curve.chance(-40.0) - 0.1).abs() < 1e-3);
        assert!((curve.chance(25.0) - 0.7).abs() < 1e-3);
    }

    #[test]
    fn no_evidence_gives_little_confidence() {
        assert!(Calibration::fit(Vec::new()).chance(5.0) < 0.2);
    }
}
