//! Reads WordNet's nouns from its database files.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::taxonomy::{Meaning, Taxonomy};
use crate::error::read_lines;
use crate::sentence::fold;
use crate::{Error, Stored};

/// Each ending of a regular plural, and what the singular has instead.
const PLURALS: [(&str, &str); 8] = [
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("men", "man"),
    ("ies", "y"),
];

/// WordNet's common nouns, and which is a kind of which.
#[derive(Clone, Serialize, Deserialize)]
pub struct WordNet {
    /// For each singular and each irregular plural.
    senses: FxHashMap<String, Vec<usize>>,
    taxonomy: Taxonomy,
}

struct Synset<'a> {
    offset: &'a str,
    words: Vec<&'a str>,
    hypernyms: Vec<&'a str>,
}

impl WordNet {
    /// Takes the contents of `data.noun` and `noun.exc`.
    pub fn parse(nouns: &str, irregular_plurals: &str) -> Result<Self, Error> {
        let mut synsets = Vec::new();
        read_lines("data.noun", nouns, |line| {
            // The licence at the top is indented.
            if !line.starts_with(' ') {
                synsets.push(
                    parse_synset(line)
                        .ok_or("expected a noun synset with its words and pointers")?,
                );
            }
            Ok(())
        })?;
        if synsets.is_empty() {
            return Err(Error::TooLittleData(
                "data.noun holds no synsets".to_owned(),
            ));
        }

        let mut senses = FxHashMap::<String, Vec<usize>>::default();
        for (index, synset) in synsets.iter().enumerate() {
            for &word in synset
                .words
                .iter()
                .filter(|word| !word.contains(char::is_uppercase))
            {
                senses.entry(word.to_owned()).or_default().push(index);
            }
        }
        read_lines("noun.exc", irregular_plurals, |line| {
            let (plural, singulars) = line
                .trim()
                .split_once(' ')
                .ok_or("expected a plural and its singular")?;
            let inherited: Vec<_> = singulars
                .split(' ')
                .filter_map(|singular| senses.get(singular))
                .flatten()
                .copied()
                .collect();
            senses
                .entry(plural.to_owned())
                .or_default()
                .extend(inherited);
            Ok(())
        })?;
        Ok(Self {
            senses,
            taxonomy: Taxonomy::new(parents(&synsets)?),
        })
    }

    /// From 0 to 1 for the two nouns' closest senses, and 1 for synonyms. `None` if one is unknown.
    pub fn relatedness(&self, first: &str, second: &str) -> Option<f64> {
        Some(
            self.meaning(&fold(first))?
                .relatedness(&self.meaning(&fold(second))?),
        )
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        !self.senses(word).is_empty()
    }

    pub(super) fn meaning(&self, word: &str) -> Option<Meaning> {
        let senses = self.senses(word);
        (!senses.is_empty()).then(|| self.taxonomy.meaning(&senses))
    }

    fn senses(&self, word: &str) -> Vec<usize> {
        let as_plural = PLURALS.iter().filter_map(|(plural, singular)| {
            self.senses
                .get(&[word.strip_suffix(plural)?, singular].concat())
        });
        as_plural
            .chain(self.senses.get(word))
            .flatten()
            .copied()
            .collect()
    }
}

/// `offset file n count (word id)… count (symbol offset class words)… | gloss`
fn parse_synset(line: &str) -> Option<Synset<'_>> {
    let fields: Vec<_> = line.split('|').next()?.split_whitespace().collect();
    let [offset, _file, "n", word_count, ref rest @ ..] = fields[..] else {
        return None;
    };
    let word_count = u8::from_str_radix(word_count, 16).ok()?;
    let (words, rest) = rest.split_at_checked(2 * usize::from(word_count))?;
    let (pointer_count, rest) = rest.split_first()?;
    let pointers = rest.get(..4 * usize::from(pointer_count.parse::<u16>().ok()?))?;
    let hypernyms = pointers
        .chunks(4)
        .filter(|pointer| matches!(pointer[0], "@" | "@i"));
    Some(Synset {
        offset,
        words: words.iter().step_by(2).copied().collect(),
        hypernyms: hypernyms.map(|pointer| pointer[1]).collect(),
    })
}

fn parents(synsets: &[Synset]) -> Result<Vec<Vec<usize>>, Error> {
    let indices: FxHashMap<_, _> = synsets
        .iter()
        .map(|synset| synset.offset)
        .zip(0..)
        .collect();
    let index = |offset: &&str| {
        let absent = || {
            Error::TooLittleData(format!(
                "data.noun points to the synset {offset}, which it does not hold"
            ))
        };
        indices.get(offset).copied().ok_or_else(absent)
    };
    synsets
        .iter()
        .map(|synset| synset.hypernyms.iter().map(index).collect())
        .collect()
}

impl Stored for WordNet {
    const KIND: &'static str = "WordNet";
}
