//! Training pairs: a line has a sentence, a tab, and the sentence corrected.

use std::path::Path;

use anyhow::{Result, bail};
pub use emend_corrupt::Pair;

use crate::files;

pub fn read(path: &Path) -> Result<Vec<Pair>> {
    let text = files::read_text(path)?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(
            |(number, line)| match line.trim().split('\t').collect::<Vec<_>>()[..] {
                [source, target] => Ok(Pair {
                    source: source.into(),
                    target: target.into(),
                }),
                _ => bail!(
                    "{}, line {number}: expected a sentence, one tab and its correction",
                    path.display()
                ),
            },
        )
        .collect()
}

pub fn write(path: &Path, pairs: &[Pair]) -> Result<()> {
    let one_line = |text: &str| text.replace(['\t', '\n', '\r'], " ");
    files::write(
        path,
        pairs
            .iter()
            .map(|pair| format!("{}\t{}\n", one_line(&pair.source), one_line(&pair.target)))
            .collect::<String>(),
    )
}
