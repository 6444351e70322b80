//! Steps that make training pairs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emend_eval::corpus::{self, Format};
use serde::{Deserialize, Serialize};

use super::{Outcome, Settings};
use crate::experiment::inputs::{Input, Product, file_inputs};
use crate::files;
use crate::pairs::{self, Pair};
use crate::prepare::{self, PAIRS};
use crate::recipe::Preparation;

/// All the pairs that these steps made.
pub fn read_pairs(steps: &[PathBuf]) -> Result<Vec<Pair>> {
    let each = steps.iter().map(|step| pairs::read(&step.join(PAIRS)));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

fn summary(pairs: &[Pair]) -> Outcome {
    let correct = pairs.iter().filter(|pair| pair.source == pair.target);
    Outcome::default()
        .with_size(pairs.len(), "pairs")
        .with_share("Correct", correct.count() as f64 / pairs.len() as f64)
        .with_samples(pairs.iter().map(|pair| [&*pair.source, &*pair.target]))
}

impl Settings for Preparation {
    fn product(&self) -> Product {
        Product::Pairs
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        let resources = &mut self.resources;
        let mut paths = vec![
            &mut resources.scowl,
            &mut resources.treebank,
            &mut resources.inflections,
            &mut resources.pronunciations,
        ];
        paths.extend(&mut resources.misspellings);
        paths.extend(self.prose.iter_mut().map(|source| &mut source.path));
        paths.extend(self.real.iter_mut().map(|source| &mut source.path));
        paths.extend(self.written.iter_mut().map(|source| &mut source.path));
        file_inputs(paths)
    }

    fn run(&self, seed: u64, folder: &Path) -> Result<Outcome> {
        // The paths are absolute, so it does not matter where they would start from.
        prepare::run(self, seed, Path::new(""), Path::new(""), folder)?;
        Ok(summary(&read_pairs(&[folder.to_owned()])?))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corpus {
    files: Vec<PathBuf>,
    format: Option<Format>,
    /// Files of sources and of targets.
    parallel: Vec<[PathBuf; 2]>,
    tokenised: bool,
}

impl Settings for Corpus {
    fn product(&self) -> Product {
        Product::Pairs
    }

    fn inputs(&mut self) -> Vec<Input<'_>> {
        file_inputs(
            self.files
                .iter_mut()
                .chain(self.parallel.as_flattened_mut()),
        )
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.files.is_empty() == self.format.is_none()
                && self.files.len() + self.parallel.len() > 0,
            "a corpus needs `files` with their `format`, or `parallel`"
        );
        Ok(())
    }

    fn run(&self, _: u64, folder: &Path) -> Result<Outcome> {
        let mut found = Vec::new();
        for (path, format) in self.files.iter().zip(self.format.iter().cycle()) {
            let pairs = format.pairs(&files::read_text(path)?);
            found.extend(pairs.with_context(|| format!("cannot read {}", path.display()))?);
        }
        for [sources, targets] in &self.parallel {
            let pairs = corpus::parallel(&files::read_text(sources)?, &files::read_text(targets)?);
            found.extend(pairs.with_context(|| format!("cannot pair {}", targets.display()))?);
        }
        if self.tokenised {
            found = corpus::detokenise(&found);
        }
        // No system here writes or removes a whole sentence.
        let pairs: Vec<_> = found
            .into_iter()
            .filter(|pair| !pair.source.is_empty() && !pair.target.is_empty())
            .map(|corpus::Pair { source, target }| Pair { source, target })
            .collect();
        ensure!(!pairs.is_empty(), "the corpus holds no pairs");
        pairs::write(&folder.join(PAIRS), &pairs)?;
        Ok(summary(&pairs))
    }
}
