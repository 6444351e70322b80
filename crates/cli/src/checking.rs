//! Takes each input through the checker.

use std::rc::Rc;

use anyhow::{Context, Result};
use emend_config::Settings;
use emend_engine::{Checker, Document, Suggestion, Syntax};

use crate::args::Shared;
use crate::input::{self, Input};
use crate::progress::Progress;
use crate::projects::Projects;
use crate::{model, terminal, walk};

/// Enough sentences to keep a thread busy, and few enough for the bar to move.
const PART_BYTES_A_THREAD: usize = 4096;

/// An input, with what the checker made of it.
pub struct Checked {
    pub input: Input,
    pub document: Document,
    pub suggestions: Vec<Suggestion>,
}

impl Checked {
    pub fn fixed(&self) -> Result<String> {
        let fixed = emend_engine::fix(self.document.source(), &self.suggestions);
        fixed.with_context(|| self.input.name())
    }
}

struct Job {
    input: Input,
    is_named: bool,
    settings: Rc<Settings>,
    bytes: u64,
}

/// Fails at once on a bad model or `emend.toml`, before any input is touched.
pub fn check_each(shared: &Shared) -> Result<impl Iterator<Item = Result<Checked>>> {
    let jobs = plan(shared)?;
    let checker = model::load(shared.model.folder.as_deref())?.with_threads(shared.threads());
    let mut progress = Progress::new(jobs.iter().flatten().map(|job| job.bytes).sum());
    let mut run = move |job: Job| {
        let (name, bytes) = (job.input.name(), job.bytes);
        let checked = job.run(shared, &checker, &mut progress);
        progress.finish_input(bytes);
        checked.context(name)
    };
    Ok(jobs
        .into_iter()
        .filter_map(move |job| job.and_then(&mut run).transpose()))
}

fn plan(shared: &Shared) -> Result<Vec<Result<Job>>> {
    let mut projects = Projects::new(shared.settings());
    let mut jobs = Vec::new();
    for path in &shared.paths {
        for input in walk::inputs(path) {
            let input = match input {
                Ok(input) => input,
                Err(error) => {
                    jobs.push(Err(error));
                    continue;
                }
            };
            let is_named = input.path().is_none_or(|found| found == path);
            match projects.settings(&input)? {
                Some(settings) => jobs.push(Ok(Job::new(input, is_named, settings))),
                None if is_named => {
                    terminal::warn(&input.name(), "skipped: emend.toml excludes it")
                }
                None => {}
            }
        }
    }
    Ok(jobs)
}

impl Job {
    fn new(input: Input, is_named: bool, settings: Rc<Settings>) -> Self {
        let metadata = input.path().and_then(|path| path.metadata().ok());
        Self {
            input,
            is_named,
            settings,
            bytes: metadata.map_or(0, |metadata| metadata.len()),
        }
    }

    /// `None` for a binary file that was met in a folder.
    fn run(
        self,
        shared: &Shared,
        checker: &Checker,
        progress: &mut Progress,
    ) -> Result<Option<Checked>> {
        let content = self.input.read()?;
        if !self.is_named && input::is_binary(&content) {
            terminal::warn(
                &self.input.name(),
                "skipped: it is binary, or not saved as UTF-8",
            );
            return Ok(None);
        }
        let syntax = shared
            .syntax
            .or_else(|| Syntax::of_file(self.input.path()?));
        let document = Document::new(input::into_text(content)?, syntax.unwrap_or_default())?;

        let options = document.part_options(self.settings.options());
        let (prose, mut found) = (document.prose(), Vec::new());
        for part in document.parts(PART_BYTES_A_THREAD.saturating_mul(shared.threads().get())) {
            progress.show(
                document.source().len() as u64,
                part.start as f64 / prose.len() as f64,
            );
            found.push((part.start, checker.check(part.slice(prose), &options)?));
        }
        let mut suggestions = document.restore(found);
        suggestions.retain(|suggestion| self.settings.allows(suggestion));
        Ok(Some(Checked {
            input: self.input,
            document,
            suggestions,
        }))
    }
}
