//! The report on a model.

use std::fmt::Write;

use anyhow::Result;
use emend_engine::{Checker, Options, Suggestion};
use emend_eval::everyday;

use super::categories;
use super::corpora::Development;
use super::outcome::{Outcome, Outcomes};

pub fn line(outcome: &Outcome) -> String {
    format!("{:16}{}\n", outcome.name, outcome.score)
}

pub fn summary(checker: &Checker, sets: &Development, outcomes: &Outcomes) -> Result<String> {
    let [_, jfleg, _] = &outcomes.0;
    let sources: Vec<_> = jfleg
        .sentences
        .iter()
        .map(|checked| checked.gold.tokens.join(" "))
        .collect();
    let gleu = 100.0 * emend_eval::gleu(&jfleg.corrected, &sources, &sets.rewrites)?;
    let everyday = match sets.everyday.is_empty() {
        true => "no eval/everyday.jsonl".to_owned(),
        false => everyday::score(checker, &sets.everyday)?.to_string(),
    };
    let mut report: String = outcomes.0.iter().map(line).collect();
    for (name, result) in [
        (
            "Development",
            format!("{:.2}", outcomes.development_score()),
        ),
        ("JFLEG GLEU", format!("{gleu:.2}")),
        (
            "Correct web",
            format!("{:.2}% of sentences flagged", outcomes.false_alarms()),
        ),
        ("Everyday", everyday),
        (
            "Calibration",
            format!(
                "expected error {:.3}",
                calibration_error(&outcomes.verdicts())
            ),
        ),
    ] {
        writeln!(report, "{name:16}{result}")?;
    }
    Ok(report + "\n" + &categories::table(checker, outcomes))
}

/// The mean distance between confidence and precision, over ten bins of equal width.
fn calibration_error(verdicts: &[(&Suggestion, bool)]) -> f32 {
    let mut gaps = [0.0f32; 10];
    for (Suggestion { confidence, .. }, is_right) in verdicts {
        gaps[((confidence * 10.0) as usize).min(9)] += confidence - f32::from(*is_right);
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / verdicts.len().max(1) as f32
}

/// The everyday failures, then a row for each suggestion with its sentence, for reading by kind.
pub fn details(checker: &Checker, sets: &Development, outcomes: &Outcomes) -> Result<String> {
    let mut text = format!("{:#}\n\n", everyday::score(checker, &sets.everyday)?);
    for outcome in &outcomes.0 {
        for checked in &outcome.sentences {
            for found @ Suggestion {
                category,
                confidence,
                original,
                message,
                ..
            } in &checked.suggestions
            {
                let verdict = if checked.is_right(found) {
                    "right"
                } else {
                    "wrong"
                };
                let (before, after) = (
                    &checked.typed.text()[..found.start],
                    &checked.typed.text()[found.end..],
                );
                let best = found.replacements.first().map_or("", String::as_str);
                writeln!(
                    text,
                    "{}\t{verdict}\t{category}\t{confidence:.2}\t{before}{{{original}|{best}}}{after}\t{message}",
                    outcome.name
                )?;
            }
        }
    }
    Ok(text)
}

/// One line for the log of a training run.
pub fn brief(checker: &Checker, sets: &Development) -> Result<String> {
    let outcomes = Outcomes::new(checker, &Options::default(), sets);
    Ok(format!(
        "{outcomes}, {}",
        everyday::score(checker, &sets.everyday)?
    ))
}
