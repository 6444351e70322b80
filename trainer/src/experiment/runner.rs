//! Turns each step into its runs, and carries out those that the store does not have.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use toml::Table;

use super::file::Entry;
use super::inputs::{Files, Input};
use super::steps::Step;
use super::store::{Finished, Job, Store};
use super::sweep::{self, Choice};
use super::variant::{Best, Done, Sources, Variant, find, titled};

pub struct Runner<'a> {
    seed: u64,
    files: &'a mut Files,
    /// Without one, steps are only checked.
    store: Option<&'a Store>,
    pub done: Vec<Done>,
    pub ran: usize,
    pub reused: usize,
}

impl<'a> Runner<'a> {
    pub fn new(seed: u64, files: &'a mut Files, store: Option<&'a Store>) -> Self {
        Self {
            seed,
            files,
            store,
            done: Vec::new(),
            ran: 0,
            reused: 0,
        }
    }

    pub fn run(&mut self, entry: &Entry) -> Result<&[Rc<Variant>]> {
        let done = self.step(entry);
        self.done
            .push(done.with_context(|| format!("in the step `{}`", entry.name))?);
        find(&self.done, &entry.name)
    }

    fn step(&mut self, entry: &Entry) -> Result<Done> {
        let (mut settings, mut inherited) = (Table::new(), Sources::new());
        if let Some(name) = &entry.like {
            let [model] = find(&self.done, name)? else {
                bail!("`like` needs a step with one run, and `{name}` is a sweep");
            };
            (settings, inherited) = (model.written.clone(), model.sources.clone());
        }
        sweep::overlay(&mut settings, &entry.settings);
        if settings.get("kind").and_then(|kind| kind.as_str()) == Some("best") {
            ensure!(entry.sweep.is_empty(), "a `best` step cannot be swept");
            settings.remove("kind");
            return settings.try_into::<Best>()?.choose(&entry.name, &self.done);
        }

        let mut variants = Vec::new();
        for (written, own) in sweep::expand(&settings, &entry.sweep)? {
            for sources in self.sources(&written, &inherited)? {
                let mut choices = own.clone();
                let swept = sources
                    .iter()
                    .filter(|(name, _)| !inherited.contains_key(*name) && self.is_sweep(name));
                choices.extend(swept.flat_map(|(_, source)| source.choices.clone()));
                variants.push(
                    self.variant(&entry.name, choices, &written, sources)?
                        .into(),
                );
            }
        }
        Ok(Done {
            name: entry.name.clone(),
            variants,
            verdict: None,
        })
    }

    fn is_sweep(&self, name: &Path) -> bool {
        find(&self.done, &name.to_string_lossy()).is_ok_and(|variants| variants.len() > 1)
    }

    /// A step that names a sweep runs once for each of its points.
    fn sources(&self, written: &Table, inherited: &Sources) -> Result<Vec<Sources>> {
        let mut options = BTreeMap::new();
        for input in Step::parse(written)?.settings().inputs() {
            let Input::Step(name, wanted) = input else {
                continue;
            };
            let variants = match inherited.get(name) {
                Some(chosen) => std::slice::from_ref(chosen),
                None => find(&self.done, &name.to_string_lossy())?,
            };
            for Variant { product, .. } in variants.iter().map(Rc::as_ref) {
                ensure!(
                    product.serves_as(wanted),
                    "`{}` makes {product}, not {wanted}",
                    name.display()
                );
            }
            let named = variants
                .iter()
                .map(|variant| (name.clone(), variant.clone()));
            options.insert(name.clone(), named.collect());
        }
        let combinations = sweep::combinations(options.into_values());
        Ok(combinations.into_iter().map(Sources::from_iter).collect())
    }

    fn variant(
        &mut self,
        name: &str,
        choices: Vec<Choice>,
        written: &Table,
        sources: Sources,
    ) -> Result<Variant> {
        let job = self.job(written, &sources)?;
        let mut step = Step::parse(written)?;
        let finished = match self.store {
            Some(store) => {
                self.obtain(store, &job, &mut step, &sources, &titled(name, &choices))?
            }
            None => Finished::default(),
        };
        Ok(Variant {
            name: name.to_owned(),
            choices,
            written: written.clone(),
            sources,
            product: step.settings().product(),
            is_development: step.settings().is_development(),
            job,
            finished,
        })
    }

    fn job(&mut self, written: &Table, sources: &Sources) -> Result<Job> {
        let mut step = Step::parse(written)?;
        let (kind, settings) = step.describe()?;
        let mut inputs = BTreeMap::new();
        for input in step.settings().inputs() {
            let (identity, name) = match input {
                Input::File(path) => (self.files.checksum(path)?, path),
                Input::Step(name, _) => (sources[name].job.key.clone(), name),
            };
            inputs.insert(name.display().to_string(), identity.clone());
            *name = PathBuf::from(identity);
        }
        Ok(Job {
            kind,
            key: Job::key(&step, self.seed)?,
            seed: self.seed,
            settings,
            inputs,
        })
    }

    fn obtain(
        &mut self,
        store: &Store,
        job: &Job,
        step: &mut Step,
        sources: &Sources,
        title: &str,
    ) -> Result<Finished> {
        if let Some(finished) = store.find(job)? {
            eprintln!("reusing {title}");
            self.reused += 1;
            return Ok(finished);
        }
        for input in step.settings().inputs() {
            match input {
                Input::File(path) => *path = self.files.locate(path)?,
                Input::Step(name, _) => *name = store.folder(&sources[name].job),
            }
        }
        eprintln!("running {title}");
        self.ran += 1;
        store.run(job, |folder| step.settings().run(job.seed, folder))
    }
}
