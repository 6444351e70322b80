//! Words that sound or look alike, and the choice between "a" and "an".

use std::collections::{BTreeMap, HashMap};

use crate::entries;
use crate::lexicon::Words;

#[derive(Default)]
pub struct Sounds {
    starts_with_vowel: HashMap<String, bool>,
    confusables: HashMap<String, Vec<String>>,
}

impl Sounds {
    pub fn new(cmudict: &str, words: &Words) -> Self {
        let mut sounds = Self::default();
        let mut homophones = BTreeMap::<&str, Vec<&str>>::new();
        for (word, phones) in cmudict.lines().filter_map(|line| line.split_once(' ')) {
            let vowel = phones.starts_with(['A', 'E', 'I', 'O', 'U']);
            sounds.starts_with_vowel.insert(word.to_owned(), vowel);
            if word.len() > 3 && !word.contains('\'') && words.is_common(word) {
                homophones.entry(phones).or_default().push(word);
            }
        }
        let variants: Vec<&str> = entries(include_str!("../data/variants.txt"))
            .flat_map(str::split_whitespace)
            .collect();
        for mut group in homophones.into_values() {
            group.retain(|word| !variants.iter().any(|stem| word.starts_with(stem)));
            if group
                .windows(2)
                .all(|pair| neutral(pair[0]) != neutral(pair[1]))
            {
                sounds.add_group(&group);
            }
        }
        for group in
            entries(include_str!("../data/confusables.txt")).flat_map(str::split_whitespace)
        {
            sounds.add_group(&group.split('/').collect::<Vec<_>>());
        }
        sounds
    }

    fn add_group(&mut self, group: &[&str]) {
        for &word in group {
            let others = group.iter().filter(|&&other| other != word);
            let known = self.confusables.entry(word.to_owned()).or_default();
            known.extend(others.map(|&other| other.to_owned()));
        }
    }

    pub fn confusables(&self, word: &str) -> &[String] {
        self.confusables.get(word).map_or(&[], Vec::as_slice)
    }

    /// `None` where it is uncertain, as for numbers, acronyms and unknown words.
    pub fn article_for(&self, word: &str) -> Option<&'static str> {
        let lower = word.to_lowercase();
        if !word.contains(char::is_lowercase)
            || lower.starts_with("histor")
            || lower.starts_with("herb")
        {
            return None;
        }
        Some(if *self.starts_with_vowel.get(&lower)? {
            "an"
        } else {
            "a"
        })
    }
}

/// Erases the regular differences between American and British spelling, which are not errors.
fn neutral(word: &str) -> String {
    let differences = [
        ("our", "or"),
        ("re", "er"),
        ("ll", "l"),
        ("z", "s"),
        ("nce", "nse"),
        ("ae", "e"),
        ("oe", "e"),
        ("gue", "g"),
        ("gem", "gm"),
        ("oul", "ol"),
        ("ss", "s"),
        ("eing", "ing"),
    ];
    differences
        .iter()
        .fold(word.to_owned(), |word, (from, to)| word.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::neutral;

    #[test]
    fn dialects_differ_in_spelling_but_homophones_are_other_words() {
        assert_eq!(neutral("colour"), neutral("color"));
        assert_eq!(neutral("travelled"), neutral("traveled"));
        assert_ne!(neutral("weak"), neutral("week"));
    }
}
