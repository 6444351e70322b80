//! Builds the lexicon from SCOWL's lists, with counts from the prose.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use emend_model::{Dialects, Entry, Lexicon};
use emend_text::{Case, straighten};

use crate::files;

/// SCOWL's size for a spell checker. Larger ones hold rare words that are likelier to be typos.
const USUAL_SIZE: u8 = 60;

/// A rarer word is taken if edited prose has it this often.
const ATTESTED: u32 = 3;
const LARGEST_SIZE: u8 = 80;

pub fn build<'a>(scowl: &Path, prose: impl Iterator<Item = &'a String>) -> Result<Lexicon> {
    let counts = count_words(prose);
    let mut words = BTreeMap::<String, Dialects>::new();
    let lists = fs::read_dir(scowl).with_context(|| {
        format!(
            "cannot read SCOWL's lists in {}; Debian's package is scowl",
            scowl.display()
        )
    })?;
    for list in lists {
        let path = list?.path();
        let Some((dialects, size)) = path.file_name().and_then(|name| classify(name.to_str()?))
        else {
            continue;
        };
        let is_wanted = |word: &&str| {
            size <= USUAL_SIZE
                || (size <= LARGEST_SIZE
                    && counts.get(*word).is_some_and(|&count| count >= ATTESTED))
        };
        // The lexicon accepts any possessive, so only contractions need a line.
        let is_possessive = |word: &str| {
            word.ends_with("'s")
                && !path.to_string_lossy().contains("contractions")
                && word != "let's"
        };
        for word in files::read_text(&path)?
            .lines()
            .filter(is_wanted)
            .filter(|word| !is_possessive(word))
        {
            words
                .entry(word.to_owned())
                .and_modify(|known| *known = known.union(dialects))
                .or_insert(dialects);
        }
    }
    ensure!(
        !words.is_empty(),
        "{} holds none of SCOWL's lists",
        scowl.display()
    );
    let entries = words.into_iter().map(|(word, dialects)| Entry {
        count: counts.get(&word).copied().unwrap_or(0),
        word: word.into(),
        dialects,
    });
    Ok(Lexicon::new(entries.collect()))
}

/// The dialects and size of a list with a name like `british-words.35`.
fn classify(name: &str) -> Option<(Dialects, u8)> {
    let (spelling, rest) = name.split_once('-')?;
    let dialects = match spelling {
        "english" => Dialects::ALL,
        "american" | "variant_1" => Dialects::US,
        "british" | "british_z" | "british_variant_1" => Dialects::GB,
        "canadian" | "canadian_variant_1" => Dialects::CA,
        "australian" | "australian_variant_1" => Dialects::AU,
        _ => return None,
    };
    Some((dialects, rest.split_once('.')?.1.parse().ok()?))
}

/// A capital that starts a sentence says nothing of the word, so it counts as lower case.
fn count_words<'a>(prose: impl Iterator<Item = &'a String>) -> HashMap<String, u32> {
    let mut counts = HashMap::new();
    for paragraph in prose.flat_map(|text| text.lines()) {
        let mut starts_sentence = true;
        for chunk in straighten(paragraph).split([' ', '-', '—', '/']) {
            let word = chunk.trim_matches(|c: char| !c.is_alphanumeric());
            let is_forced = starts_sentence
                && Case::of(word) == Case::Capitalized
                && word.split('\'').next() != Some("I");
            *counts
                .entry(if is_forced {
                    word.to_lowercase()
                } else {
                    word.to_owned()
                })
                .or_default() += 1;
            starts_sentence = chunk.trim_end_matches('"').ends_with(['.', '!', '?']);
        }
    }
    counts
}
