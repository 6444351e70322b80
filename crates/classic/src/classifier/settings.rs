use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Feature;
use crate::error::{require, require_chance};
use crate::{ConfusionSet, Error, ErrorKind, Words};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassifierSettings {
    /// Each gets a model of its own.
    pub targets: Vec<Target>,
    pub learner: Learner,
    /// The features to switch off.
    pub without: BTreeSet<Feature>,
    /// How many sentences to make instances from, up to half of all. The rest give n-gram counts.
    pub sentences: usize,
    /// The chance of each kind of error, at each place where it can be, that calibration assumes.
    pub error_rate: f64,
    /// Passes over the instances. Naive Bayes needs only one.
    pub epochs: usize,
    /// The weight of the L2 penalty. Naive Bayes has none.
    pub regularisation: f64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Learner {
    NaiveBayes,
    LogisticRegression,
    /// Linear, with Crammer and Singer's loss for many classes.
    Svm,
}

/// A confusion set to correct, and how boldly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub set: ConfusionSet,
    #[serde(default)]
    pub gaps: Gaps,
    #[serde(default)]
    pub thresholds: Thresholds,
}

/// Where a word may be missing, and where training puts in unnecessary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gaps {
    #[default]
    BeforeNounPhrases,
    BeforeAnyWord,
}

/// The least confidence at which each kind of error is corrected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    pub replaced: f64,
    pub unnecessary: f64,
    pub missing: f64,
}

impl Default for ClassifierSettings {
    fn default() -> Self {
        let sets = [Words::Articles, Words::Prepositions].map(ConfusionSet::new);
        Self {
            targets: sets.map(Target::new).into(),
            learner: Learner::Svm,
            without: BTreeSet::new(),
            sentences: 3700,
            error_rate: 0.05,
            epochs: 5,
            regularisation: 1e-4,
            seed: 0,
        }
    }
}

impl ClassifierSettings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require(
            !self.targets.is_empty(),
            "targets",
            "lists no confusion set",
        )?;
        require(self.sentences > 0, "sentences", "must be at least 1")?;
        require(self.epochs > 0, "epochs", "must be at least 1")?;
        require_chance(self.error_rate, "error_rate")?;
        require(
            (0.0..=1.0).contains(&self.regularisation),
            "regularisation",
            "must be from 0 to 1",
        )?;
        self.targets.iter().try_for_each(|target| {
            let is_valid = |&kind| (0.0..=1.0).contains(&target.thresholds.of(kind));
            require(
                ErrorKind::ALL.iter().all(is_valid),
                "thresholds",
                "must each be from 0 to 1",
            )?;
            target.set.check()
        })
    }
}

impl Target {
    pub fn new(set: ConfusionSet) -> Self {
        Self {
            set,
            gaps: Gaps::default(),
            thresholds: Thresholds::default(),
        }
    }
}

impl Default for Thresholds {
    fn default() -> Self {
        Self::all(0.15)
    }
}

impl Thresholds {
    pub fn all(threshold: f64) -> Self {
        Self {
            replaced: threshold,
            unnecessary: threshold,
            missing: threshold,
        }
    }

    pub(super) fn of(self, kind: ErrorKind) -> f64 {
        match kind {
            ErrorKind::Replaced => self.replaced,
            ErrorKind::Unnecessary => self.unnecessary,
            ErrorKind::Missing => self.missing,
        }
    }
}
