//! Naive Bayes, logistic regression and the SVM all score a class by a sum of weights, and differ
//! only in how they find them.

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::instances::Instance;
use super::{ClassifierSettings, Learner};

/// Learning rates at the start, from which they fall to zero. A hinge's slope does not fade as the
/// model gets close, so the SVM needs the smaller one.
const LOGISTIC_RATE: f32 = 0.05;
const SVM_RATE: f32 = 0.02;
/// The first row of weights applies to every instance.
const BIAS: usize = 0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Linear {
    classes: usize,
    /// By fact.
    rows: FxHashMap<u64, usize>,
    /// Row after row, each with a weight for each class.
    weights: Vec<f32>,
}

/// An instance's rows, and its class.
type Example = (Vec<usize>, usize);

impl Linear {
    pub fn train(
        instances: Vec<Instance>,
        classes: usize,
        settings: &ClassifierSettings,
        rng: &mut impl Rng,
    ) -> Self {
        let mut rows = FxHashMap::default();
        let mut row = |fact| {
            let next = rows.len() + 1;
            *rows.entry(fact).or_insert(next)
        };
        let example = |Instance { facts, meant, .. }| {
            (
                facts.into_iter().map(&mut row).chain([BIAS]).collect(),
                meant,
            )
        };
        let examples: Vec<Example> = instances.into_iter().map(example).collect();
        let mut model = Self {
            classes,
            weights: vec![0.0; (rows.len() + 1) * classes],
            rows,
        };
        match settings.learner {
            Learner::NaiveBayes => model.count(&examples),
            Learner::LogisticRegression => {
                model.descend(examples, logistic_gradient, LOGISTIC_RATE, settings, rng)
            }
            Learner::Svm => model.descend(examples, hinge_gradient, SVM_RATE, settings, rng),
        }
        model
    }

    pub fn scores(&self, facts: &[u64]) -> Vec<f32> {
        let known = facts.iter().filter_map(|fact| self.rows.get(fact).copied());
        self.sum(known.chain([BIAS]))
    }

    fn sum(&self, rows: impl Iterator<Item = usize>) -> Vec<f32> {
        let mut scores = vec![0.0; self.classes];
        for row in rows {
            for (score, weight) in scores.iter_mut().zip(&self.weights[row * self.classes..]) {
                *score += weight;
            }
        }
        scores
    }

    /// Naive Bayes, in which each fact holds or not, with Laplace's smoothing.
    fn count(&mut self, examples: &[Example]) {
        let mut counts = vec![0_u32; self.weights.len()];
        for (rows, class) in examples {
            for row in rows {
                counts[row * self.classes + class] += 1;
            }
        }
        for class in 0..self.classes {
            let total = f64::from(counts[class]);
            let mut bias = (total + 1.0).ln();
            for index in (class..counts.len()).step_by(self.classes).skip(1) {
                let chance = (f64::from(counts[index]) + 1.0) / (total + 2.0);
                // The bias takes every fact as absent, and a weight makes up for that.
                bias += (1.0 - chance).ln();
                self.weights[index] = (chance / (1.0 - chance)).ln() as f32;
            }
            self.weights[class] = bias as f32;
        }
    }

    /// Stochastic gradient descent.
    fn descend(
        &mut self,
        mut examples: Vec<Example>,
        gradient: fn(&[f32], usize) -> Vec<f32>,
        first_rate: f32,
        settings: &ClassifierSettings,
        rng: &mut impl Rng,
    ) {
        // The penalty touches every weight, so it is paid once for many steps.
        const STEPS_PER_PENALTY: usize = 256;
        let steps = settings.epochs as f32 * examples.len() as f32;
        let mut done = 0;
        for _ in 0..settings.epochs {
            examples.shuffle(rng);
            for batch in examples.chunks(STEPS_PER_PENALTY) {
                let rate = first_rate * (1.0 - done as f32 / steps);
                let shrink = (1.0 - f64::from(rate) * settings.regularisation)
                    .powi(batch.len() as i32) as f32;
                self.weights[self.classes..]
                    .iter_mut()
                    .for_each(|weight| *weight *= shrink);
                for (rows, class) in batch {
                    let slopes = gradient(&self.sum(rows.iter().copied()), *class);
                    for row in rows {
                        for (weight, slope) in
                            self.weights[row * self.classes..].iter_mut().zip(&slopes)
                        {
                            *weight -= rate * slope;
                        }
                    }
                }
                done += batch.len();
            }
        }
    }
}

fn logistic_gradient(scores: &[f32], right: usize) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut slopes: Vec<_> = scores.iter().map(|score| (score - top).exp()).collect();
    let total: f32 = slopes.iter().sum();
    slopes.iter_mut().for_each(|slope| *slope /= total);
    slopes[right] -= 1.0;
    slopes
}

fn hinge_gradient(scores: &[f32], right: usize) -> Vec<f32> {
    let mut slopes = vec![0.0; scores.len()];
    let rival = best(scores, |class| class != right);
    if let Some(rival) = rival.filter(|&rival| scores[right] - scores[rival] < 1.0) {
        (slopes[right], slopes[rival]) = (-1.0, 1.0);
    }
    slopes
}

pub(super) fn best(scores: &[f32], is_eligible: impl Fn(usize) -> bool) -> Option<usize> {
    (0..scores.len())
        .filter(|&class| is_eligible(class))
        .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
}
