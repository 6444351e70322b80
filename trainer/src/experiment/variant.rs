//! What is known of the steps that are done.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::Table;

use super::inputs::Product;
use super::store::{Finished, Job};
use super::sweep::{Choice, describe};

/// The runs that a run builds on, by the names of their steps.
pub type Sources = BTreeMap<PathBuf, Rc<Variant>>;

/// A step at one point of its sweep.
#[derive(Clone)]
pub struct Variant {
    pub name: String,
    /// Its own, and those of the swept steps that it builds on.
    pub choices: Vec<Choice>,
    pub written: Table,
    pub sources: Sources,
    pub product: Product,
    /// Whether these are scores that a choice may rest on.
    pub is_development: bool,
    pub job: Job,
    pub finished: Finished,
}

impl Variant {
    pub fn title(&self) -> String {
        titled(&self.name, &self.choices)
    }

    /// The system, if this is a score.
    pub fn subject(&self) -> Option<&Rc<Self>> {
        let is_score = self.product == Product::Scores;
        self.sources.values().next().filter(|_| is_score)
    }
}

pub fn titled(name: &str, choices: &[Choice]) -> String {
    match choices {
        [] => name.to_owned(),
        _ => format!("{name} ({})", describe(choices)),
    }
}

pub struct Done {
    pub name: String,
    pub variants: Vec<Rc<Variant>>,
    /// For a `best` step: what it chose, and why.
    pub verdict: Option<String>,
}

pub fn find<'a>(done: &'a [Done], name: &str) -> Result<&'a [Rc<Variant>]> {
    let step = done.iter().find(|step| step.name == name);
    let step = step.with_context(|| format!("no earlier step is named `{name}`"))?;
    Ok(&step.variants)
}

/// Stands for the system with the highest mean F in some steps of scores.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    of: Vec<String>,
}

impl Best {
    pub fn choose(&self, name: &str, done: &[Done]) -> Result<Done> {
        let mut scores = Vec::new();
        for step in &self.of {
            let variants = find(done, step)?;
            ensure!(
                variants.iter().all(|variant| variant.is_development),
                "a choice must rest on scores with `development = true`, and `{step}` has none"
            );
            scores.extend(variants);
        }
        let mean = |system: &Variant| {
            let is_own = |score: &&&Rc<Variant>| {
                (score.subject()).is_some_and(|subject| subject.title() == system.title())
            };
            let own = scores.iter().filter(is_own);
            let merits: Vec<_> = own.map(|score| score.finished.outcome.merit()).collect();
            (
                merits.iter().sum::<f64>() / merits.len() as f64,
                merits.len(),
            )
        };
        let systems = scores.iter().filter_map(|score| score.subject());
        let means: Vec<_> = systems.map(|system| (system, mean(system))).collect();
        ensure!(
            means.iter().all(|(_, (_, count))| *count == means[0].1.1)
                && means.first().is_none_or(|first| first.1.1 >= self.of.len()),
            "the steps in `of` must score the same systems"
        );
        // Of equals the first wins, so that a file can list the simplest first.
        let best = means.iter().min_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let (system, (merit, _)) = best.context("`of` names no step")?;
        Ok(Done {
            name: name.to_owned(),
            verdict: Some(format!(
                "{} is best, with an F of {merit:.2} in {}.",
                system.title(),
                self.of.join(", ")
            )),
            variants: vec![Rc::new(Variant {
                name: name.to_owned(),
                choices: Vec::new(),
                ..Variant::clone(system)
            })],
        })
    }
}
