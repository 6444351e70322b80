//! Scores files of tokenised corrections, one sentence a line, whatever system wrote them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emend_eval::lines;

use crate::files::{print, read_m2, read_text};

/// Prints the MaxMatch precision, recall and F0.5 of `hypothesis`.
pub fn m2(hypothesis: &Path, gold: &Path) -> Result<()> {
    let sentences = read_m2(gold)?;
    let score = emend_eval::m2::score(&lines(&read_text(hypothesis)?), &sentences)
        .with_context(|| mismatch(hypothesis, gold))?;
    print(&format!("{score}\n"))
}

/// Prints the GLEU of `hypothesis`.
pub fn gleu(hypothesis: &Path, source: &Path, references: &[PathBuf]) -> Result<()> {
    let sources = read_text(source)?;
    let sources = lines(&sources);
    ensure!(!sources.is_empty(), "{} has no sentences", source.display());
    let references = references
        .iter()
        .map(|path| read_text(path))
        .collect::<Result<Vec<_>>>()?;
    let references: Vec<_> = references.iter().map(|text| lines(text)).collect();
    let score = emend_eval::gleu(&lines(&read_text(hypothesis)?), &sources, &references)
        .with_context(|| mismatch(hypothesis, source))?;
    print(&format!("GLEU {:.2}\n", 100.0 * score))
}

fn mismatch(hypothesis: &Path, source: &Path) -> String {
    format!(
        "cannot score {} against {}",
        hypothesis.display(),
        source.display()
    )
}
