//! Steps that measure a system.

use std::collections::HashMap;
use std::iter::zip;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emend_eval::corpus::{Format, essays};
use emend_eval::hoo::{self, WordClass};
use emend_eval::m2;
use emend_text::{Corrector, Edit};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Outcome, Settings};
use crate::experiment::inputs::{Input, Product, file_inputs};
use crate::{files, systems};

fn inputs<'a>(system: &'a mut PathBuf, gold: &'a mut [PathBuf]) -> Vec<Input<'a>> {
    let mut inputs = file_inputs(gold);
    inputs.push(Input::Step(system, Product::System));
    inputs
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MaxMatch {
    system: PathBuf,
    gold: Vec<PathBuf>,
    every: Option<NonZeroUsize>,
    #[serde(default)]
    development: bool,
}

impl Settings for MaxMatch {
    fn product(&self) -> Product {
        Product::Scores
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        inputs(&mut self.system, &mut self.gold)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.gold.is_empty(), "`gold` names no file");
        Ok(())
    }

    fn is_development(&self) -> bool {
        self.development
    }

    fn run(&self, _: u64, folder: &Path) -> Result<Outcome> {
        let mut gold = Vec::new();
        for path in &self.gold {
            let every = self.every.map_or(1, NonZeroUsize::get);
            gold.extend(files::read_m2(path)?.into_iter().step_by(every));
        }
        let system = systems::load(&self.system)?;
        let correct = |sentence: &m2::Sentence| {
            let typed = sentence.detokenised();
            let corrected = typed.retokenise(&system.edits(typed.text()));
            (sentence.tokens.join(" "), corrected.join(" "))
        };
        let (sources, corrected): (Vec<_>, Vec<_>) = gold.par_iter().map(correct).unzip();
        files::write(&folder.join("corrected.txt"), corrected.join("\n") + "\n")?;

        let score = m2::score(&corrected, &gold)?;
        let shares = [score.precision(), score.recall(), score.f_half()];
        let pairs = zip(&sources, &corrected).map(|(source, corrected)| [&**source, &**corrected]);
        let copied = pairs.clone().filter(|[before, after]| before == after);
        Ok(
            with_headline(Outcome::default(), ["P", "R", "F0.5"], shares)
                .with_size(gold.len(), "sentences")
                .with_share("Copied", copied.count() as f64 / gold.len() as f64)
                .with_samples(pairs),
        )
    }
}

fn with_headline(mut outcome: Outcome, names: [&str; 3], shares: [f64; 3]) -> Outcome {
    outcome.headline = Some(shares.map(|share| 100.0 * share));
    zip(names, shares).fold(outcome, |outcome, (name, share)| {
        outcome.with_share(name, share)
    })
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hoo {
    system: PathBuf,
    gold: Vec<PathBuf>,
    format: Option<Format>,
    classes: Option<Vec<WordClass>>,
    #[serde(default)]
    development: bool,
}

impl Settings for Hoo {
    fn product(&self) -> Product {
        Product::Scores
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        inputs(&mut self.system, &mut self.gold)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            matches!(self.format, None | Some(Format::M2 | Format::Essays)),
            "`format` must be m2 or fce, since the others give errors no types"
        );
        ensure!(!self.gold.is_empty(), "`gold` names no file");
        Ok(())
    }

    fn is_development(&self) -> bool {
        self.development
    }

    fn run(&self, _: u64, _: &Path) -> Result<Outcome> {
        let mut gold = Vec::new();
        for path in &self.gold {
            gold.extend(match self.format {
                Some(Format::Essays) => hoo::from_fce(
                    &essays::parse(&files::read_text(path)?)
                        .with_context(|| format!("cannot read {}", path.display()))?,
                ),
                _ => hoo::from_m2(&files::read_m2(path)?),
            });
        }
        let system = systems::load(&self.system)?;
        let answers = gold
            .par_iter()
            .map(|sentence| (sentence.text.as_str(), system.edits(&sentence.text)));
        let classes = self.classes.as_deref().unwrap_or(&WordClass::ALL);
        let scores = hoo::score(&Answers(answers.collect()), &gold, classes)?;
        ensure!(
            scores.correction.gold > 0,
            "the gold files mark no error of these classes"
        );

        let mut outcome = Outcome::default()
            .with_size(gold.len(), "sentences")
            .with_size(scores.correction.gold, "errors");
        // The last and strictest is left as the headline.
        for (name, counts) in [
            ("Detection", scores.detection),
            ("Recognition", scores.recognition),
            ("Correction", scores.correction),
        ] {
            let names = ["P", "R", "F"].map(|measure| format!("{name} {measure}"));
            let shares = [counts.precision(), counts.recall(), counts.f_one()];
            outcome = with_headline(outcome, names.each_ref().map(String::as_str), shares);
        }
        Ok(outcome)
    }
}

/// Edits that were found beforehand, on all cores, for a scorer that asks for one text at a time.
struct Answers<'a>(HashMap<&'a str, Vec<Edit>>);

impl Corrector for Answers<'_> {
    fn edits(&self, text: &str) -> Vec<Edit> {
        self.0[text].clone()
    }
}
