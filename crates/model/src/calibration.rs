use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Turns the network's scores, learnt on made-up errors, into chances of being right on real text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    /// Multiplies a score's log-odds.
    pub slope: f32,
    /// Added to the log-odds, by the name of the suggestion's category.
    pub offsets: BTreeMap<String, f32>,
    pub thresholds: Thresholds,
}

/// The least confidence that is shown at each sensitivity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    pub low: f32,
    pub default: f32,
    pub high: f32,
}

impl Default for Calibration {
    fn default() -> Self {
        Self {
            slope: 1.0,
            offsets: BTreeMap::new(),
            thresholds: Thresholds {
                low: 0.75,
                default: 0.55,
                high: 0.4,
            },
        }
    }
}

impl Calibration {
    pub fn log_odds(score: f32) -> f32 {
        let score = score.clamp(1e-4, 1.0 - 1e-4);
        (score / (1.0 - score)).ln()
    }

    pub fn confidence(&self, category: &str, score: f32) -> f32 {
        let offset = self.offsets.get(category).copied().unwrap_or(0.0);
        (1.0 + (-self.slope * Self::log_odds(score) - offset).exp()).recip()
    }
}
