//! Misspellings that are not words: recorded ones, and made-up slips.

use std::collections::{HashMap, HashSet};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::lexicon::Words;

#[derive(Default)]
pub struct Misspellings {
    by_word: HashMap<String, Vec<String>>,
    known: HashSet<String>,
}

impl Misspellings {
    pub fn new(lists: &[&str], words: &Words) -> Self {
        let mut found = Self::default();
        for (wrong, right) in lists.iter().flat_map(|list| list.lines()).filter_map(entry) {
            let is_plain = wrong.bytes().all(|byte| byte.is_ascii_lowercase());
            if is_plain && !words.exists(wrong) {
                found.known.insert(wrong.to_owned());
                // A spelling much further off than this cannot be traced back to its word.
                if wrong.len().abs_diff(right.len()) <= 2 {
                    let spellings = found.by_word.entry(right.to_owned()).or_default();
                    spellings.push(wrong.to_owned());
                }
            }
        }
        found
    }

    pub fn contains(&self, word: &str) -> bool {
        self.known.contains(word)
    }

    pub fn of(&self, word: &str) -> &[String] {
        self.by_word.get(word).map_or(&[], Vec::as_slice)
    }
}

fn entry(line: &str) -> Option<(&str, &str)> {
    if let Some((wrong, right)) = line.split_once("->") {
        return Some((wrong, right.split(',').next()?));
    }
    let mut columns = line.split('\t');
    Some((columns.nth(2)?, columns.nth(1)?))
}

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

/// Spellings of one sound. Either may be written for the other.
const SOUND_ALIKES: &str = "ie/ei ance/ence ant/ent able/ible tion/sion er/or ar/er ary/ery ph/f \
    c/s c/k ck/k ee/ea ea/e ou/o ous/us ly/ley al/le y/i a/e e/i o/u ai/a ur/er ir/er wh/w sc/s";

/// One slip of the finger or the ear. The result may happen to be a word.
pub fn slip(word: &str, rng: &mut impl Rng) -> Option<String> {
    if word.len() < 3 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let mut letters = word.as_bytes().to_vec();
    // People seldom get the first letter wrong.
    let at = rng.random_range(1..letters.len());
    let doubled = letters.windows(2).position(|pair| pair[0] == pair[1]);
    match (rng.random_range(0..12), doubled) {
        (0..3, Some(at)) => drop(letters.remove(at)),
        (0, None) => letters.insert(at, letters[at]),
        (1..4, _) => drop(letters.remove(at)),
        (4..6, _) => letters.swap(at - 1, at),
        (6, _) => letters[at] = neighbouring_key(letters[at], rng)?,
        (7, _) => letters.insert(at, neighbouring_key(letters[at], rng)?),
        _ => return by_ear(word, rng),
    }
    String::from_utf8(letters).ok()
}

fn neighbouring_key(letter: u8, rng: &mut impl Rng) -> Option<u8> {
    let row = KEYBOARD.iter().find(|row| row.contains(&letter))?;
    let at = row.iter().position(|&key| key == letter)?;
    row.get(if rng.random() { at + 1 } else { at.abs_diff(1) })
        .copied()
}

fn by_ear(word: &str, rng: &mut impl Rng) -> Option<String> {
    let options: Vec<_> = SOUND_ALIKES
        .split_whitespace()
        .filter_map(|pair| pair.split_once('/'))
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .filter_map(|(from, to)| Some((word.rfind(from).filter(|&at| at > 0)?, from, to)))
        .collect();
    let &(at, from, to) = options.choose(rng)?;
    Some([&word[..at], to, &word[at + from.len()..]].concat())
}

#[cfg(test)]
mod tests {
    use super::entry;

    #[test]
    fn both_list_formats_are_read() {
        assert_eq!(entry("airial->aerial, arial,"), Some(("airial", "aerial")));
        assert_eq!(
            entry("1\t2-9\tbeacuse\tM\tbecause"),
            Some(("beacuse", "because"))
        );
    }
}
