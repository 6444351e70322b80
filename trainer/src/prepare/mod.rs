//! Turns prose into training pairs.

mod marked;
mod real;
mod word_list;
mod written;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use emend_corrupt::{Corrupter, Resources};
use emend_model::Lexicon;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::files;
use crate::pairs::{self, Pair};
use crate::recipe::Preparation;

pub const PAIRS: &str = "pairs.tsv";
pub const WORDS: &str = "words.tsv";

/// Writes [`PAIRS`] and [`WORDS`] to `out`.
pub fn run(
    recipe: &Preparation,
    seed: u64,
    recipe_path: &Path,
    data: &Path,
    out: &Path,
) -> Result<()> {
    let read_prose = |path| {
        files::text_files(&data.join(path))?
            .iter()
            .map(|file| files::read_text(file))
            .collect::<Result<Vec<_>>>()
    };
    let prose = recipe
        .prose
        .iter()
        .map(|source| read_prose(&source.path))
        .collect::<Result<Vec<_>>>()?;
    let lexicon = word_list::build(&data.join(&recipe.resources.scowl), prose.iter().flatten())?;
    let corrupter = corrupter(recipe, data, &lexicon)?;

    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    let mut add = |path: &Path, pairs: Vec<Pair>| {
        eprintln!("{:>7} pairs from {}", pairs.len(), path.display());
        all.extend(pairs);
    };
    for (source, texts) in recipe.prose.iter().zip(&prose) {
        let errors = source.errors.unwrap_or(1.0);
        ensure!(
            errors >= 0.0,
            "`errors` of {} must not be negative",
            source.path.display()
        );
        let mut sentences: Vec<_> = texts
            .iter()
            .flat_map(|text| text.lines())
            .flat_map(sentences_of)
            .collect();
        sentences.shuffle(&mut rng);
        let clean = sentences
            .into_iter()
            .filter(|sentence| corrupter.is_clean(sentence) && seen.insert(*sentence));
        let drawn = clean.take(source.sentences.unwrap_or(usize::MAX));
        add(
            &source.path,
            drawn
                .map(|sentence| corrupter.pair_with_rules(sentence, errors, &mut rng).0)
                .collect(),
        );
    }
    for source in &recipe.real {
        let mut pairs = real::read(&data.join(&source.path))?;
        pairs.retain(|pair| corrupter.is_clean(&pair.target));
        add(&source.path, pairs);
    }
    for source in &recipe.written {
        let sentences = marked::read(&recipe_path.with_file_name(&source.path))?;
        let pairs = sentences
            .iter()
            .flat_map(|sentence| written::pairs(sentence, source, &corrupter, &mut rng));
        add(&source.path, pairs.collect());
    }
    ensure!(!all.is_empty(), "the prose has no clean sentence");
    files::write(&out.join(WORDS), lexicon.to_string())?;
    pairs::write(&out.join(PAIRS), &all)
}

fn sentences_of(paragraph: &str) -> impl Iterator<Item = &str> {
    emend_text::sentences(paragraph)
        .into_iter()
        .map(|span| span.slice(paragraph))
}

fn corrupter(recipe: &Preparation, data: &Path, lexicon: &Lexicon) -> Result<Corrupter> {
    let paths = &recipe.resources;
    let read = |path| files::read_text(&data.join(path));
    let misspellings = paths
        .misspellings
        .iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?;
    let resources = Resources {
        treebank: &read(&paths.treebank)?,
        inflections: &read(&paths.inflections)?,
        pronunciations: &read(&paths.pronunciations)?,
        words: &lexicon
            .entries()
            .iter()
            .map(|entry| format!("{}\t{}\n", entry.word, entry.count))
            .collect::<String>(),
        misspellings: &misspellings.iter().map(String::as_str).collect::<Vec<_>>(),
    };
    Ok(Corrupter::new(&resources, recipe.rates)?)
}
