//! The corpora that a model is measured on.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use emend_eval::{everyday, lines, m2};

use crate::files::{read_m2, read_text};

pub struct Corpus {
    pub name: &'static str,
    pub sentences: Vec<m2::Sentence>,
}

/// What decisions are made by.
pub struct Development {
    /// CoNLL-2013, JFLEG and CWEB.
    pub corpora: [Corpus; 3],
    /// JFLEG's four rewrites.
    pub rewrites: Vec<Vec<String>>,
    pub everyday: Vec<everyday::Case>,
}

impl Development {
    /// Takes one sentence in `every` of each corpus.
    pub fn read(data: &Path, every: NonZeroUsize) -> Result<Self> {
        let rewrite = |number| {
            let text = read_text(&data.join(format!("eval/jfleg/dev.ref{number}")))?;
            Ok(lines(&text)
                .into_iter()
                .step_by(every.get())
                .map(str::to_owned)
                .collect())
        };
        let everyday = data.join("eval/everyday.jsonl");
        Ok(Self {
            corpora: [
                read(
                    "CoNLL-2013",
                    &["conll13/official-preprocessed.m2"],
                    data,
                    every,
                )?,
                read("JFLEG dev", &["jfleg/dev.ref.m2"], data, every)?,
                read(
                    "CWEB dev",
                    &["cweb/CWEB-G.dev.m2", "cweb/CWEB-S.dev.m2"],
                    data,
                    every,
                )?,
            ],
            rewrites: (0..4).map(rewrite).collect::<Result<_>>()?,
            everyday: match everyday.exists() {
                true => everyday::parse(&read_text(&everyday)?)
                    .with_context(|| format!("cannot read {}", everyday.display()))?,
                false => Vec::new(),
            },
        })
    }
}

/// What is reported, and never tuned on.
pub fn test(data: &Path) -> Result<Corpus> {
    read(
        "CoNLL-2014",
        &["conll14/official-2014.combined.m2"],
        data,
        NonZeroUsize::MIN,
    )
}

fn read(name: &'static str, files: &[&str], data: &Path, every: NonZeroUsize) -> Result<Corpus> {
    let mut sentences = Vec::new();
    for file in files {
        sentences.extend(
            read_m2(&data.join("eval").join(file))?
                .into_iter()
                .step_by(every.get()),
        );
    }
    Ok(Corpus { name, sentences })
}
