//! Fits a model's confidence and thresholds to the development sets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use emend_engine::{Checker, Options, Suggestion};
use emend_model::{Calibration, Thresholds};

use super::corpora::Development;
use super::outcome::Outcomes;
use super::{Extras, write_report};
use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// The model's folder, whose manifest is rewritten
    model: PathBuf,
    /// The folder that holds eval/
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The most correct web sentences that the default sensitivity may flag, in per cent
    #[arg(long, value_name = "SHARE", default_value_t = 4.5)]
    false_alarms: f64,
    /// Use one sentence in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    #[command(flatten)]
    extras: Extras,
}

/// Suggestions down to this score are labelled. Lower ones would crowd out those that matter.
const LOWEST_SCORE: f32 = 0.3;

/// How far the other sensitivities are from the default.
const SENSITIVITY_STEP: f32 = 0.12;

/// Development scores this close are a tie, which goes to the threshold that finds more errors.
const TIE: f64 = 0.3;

/// Pulls a category's offset to the common one, so that a rare category is not fitted to chance.
const SHRINKAGE: f32 = 10.0;

pub fn run(arguments: &Arguments) -> Result<()> {
    let sets = Development::read(&arguments.data, arguments.every)?;
    let mut model = files::read_model(&arguments.model)?;
    let mut checker = Checker::from_model(model.clone());
    checker.calibrate(at_threshold(&Calibration::default(), LOWEST_SCORE));
    let fitted = fit(&Outcomes::new(&checker, &Options::default(), &sets).verdicts());

    // In two-hundredths. The score is `None` if there are too many false alarms.
    let mut score_at = |steps: u8| {
        let threshold = f32::from(steps) / 200.0;
        checker.calibrate(at_threshold(&fitted, threshold));
        let outcomes = Outcomes::new(&checker, &Options::default(), &sets);
        eprintln!("threshold {threshold:.3}: {outcomes}");
        (outcomes.false_alarms() <= arguments.false_alarms).then(|| outcomes.development_score())
    };
    let coarse = (60..=160).step_by(5);
    let allowed = coarse.filter_map(|steps| Some((steps, score_at(steps)?)));
    let best = allowed.max_by(|a, b| a.1.total_cmp(&b.1));
    let (steps, best) = best.context("every threshold gives too many false alarms")?;
    let lower = (steps - 4..steps).rev();
    let ties = lower.take_while(|&steps| score_at(steps).is_some_and(|score| score > best - TIE));
    let threshold = f32::from(ties.last().unwrap_or(steps)) / 200.0;
    eprintln!("the default is now {threshold}");
    model.calibration = at_threshold(&fitted, threshold);
    files::write_model(&arguments.model, &model)?;
    // The sentences are in the cache, so this is far quicker than scoring anew.
    write_report(checker, &model.calibration, &sets, &arguments.extras)
}

pub fn at_threshold(calibration: &Calibration, default: f32) -> Calibration {
    let thresholds = Thresholds {
        low: default + SENSITIVITY_STEP,
        default,
        high: default - SENSITIVITY_STEP,
    };
    Calibration {
        thresholds,
        ..calibration.clone()
    }
}

/// Logistic regression on the score's log-odds and the category, by gradient descent.
fn fit(verdicts: &[(&Suggestion, bool)]) -> Calibration {
    let (mut fitted, mut common) = (Calibration::default(), 0.0);
    let mut own: BTreeMap<_, f32> = verdicts
        .iter()
        .map(|(found, _)| (found.category.name(), 0.0))
        .collect();
    let rate = 0.3 / (verdicts.len() as f32 + SHRINKAGE);
    for _ in 0..3000 {
        let before = fitted.clone();
        own.values_mut()
            .for_each(|offset| *offset *= 1.0 - rate * SHRINKAGE);
        for (found, is_right) in verdicts {
            let name = found.category.name();
            let step = rate * (f32::from(*is_right) - before.confidence(name, found.confidence));
            fitted.slope += step * Calibration::log_odds(found.confidence);
            common += step;
            *own.entry(name).or_default() += step;
        }
        fitted.offsets = own
            .iter()
            .map(|(&name, offset)| (name.to_owned(), common + offset))
            .collect();
    }
    fitted
}
