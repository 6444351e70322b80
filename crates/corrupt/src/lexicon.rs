//! Which words exist, how common they are and how they inflect.

use std::collections::{HashMap, HashSet};

use crate::derivation::Derivations;
use crate::sounds::Sounds;
use crate::spelling::Misspellings;
use crate::tagger::Dictionary;
use crate::{Error, Resources};

/// A word seen less often than this is too rare for a model to propose, or a writer to slip into.
const COMMON: u32 = 25;
/// At one rate for all words, the few hundred seen this often would make most of the errors.
const FREQUENT: u32 = 4000;

pub struct Verb {
    pub base: String,
    pub past: String,
    pub participle: String,
    pub gerund: String,
    pub third: String,
}

/// Valid words in lower case, with their counts.
#[derive(Default)]
pub struct Words {
    counts: HashMap<String, u32>,
    /// Those that need a capital.
    names: HashSet<String>,
}

impl Words {
    fn read(list: &str) -> Result<Self, Error> {
        let mut words = Self::default();
        for (index, line) in list.lines().enumerate().filter(|(_, l)| !l.is_empty()) {
            let (word, count) = line
                .split_once('\t')
                .and_then(|(word, count)| Some((word, count.trim().parse().ok()?)))
                .ok_or(Error::WordList { line: index + 1 })?;
            if word.contains(char::is_uppercase) {
                words.names.insert(word.to_lowercase());
            } else {
                words.counts.insert(word.to_owned(), count);
            }
        }
        words.names.retain(|name| !words.counts.contains_key(name));
        Ok(words)
    }

    pub fn count(&self, word: &str) -> u32 {
        self.counts.get(word).copied().unwrap_or(0)
    }

    pub fn is_common(&self, word: &str) -> bool {
        self.count(word) >= COMMON
    }

    pub fn is_frequent(&self, word: &str) -> bool {
        self.count(word) >= FREQUENT
    }

    /// Valid in lower case.
    pub fn is_ordinary(&self, word: &str) -> bool {
        self.counts.contains_key(word)
    }

    /// Valid only with a capital.
    pub fn is_name(&self, word: &str) -> bool {
        self.names.contains(word)
    }

    pub fn exists(&self, word: &str) -> bool {
        self.is_ordinary(word) || self.is_name(word)
    }
}

#[derive(Default)]
pub struct Lexicon {
    pub words: Words,
    pub sounds: Sounds,
    pub misspellings: Misspellings,
    pub derivations: Derivations,
    pub plurals: HashMap<String, String>,
    pub singulars: HashMap<String, String>,
    /// From "easier" and "easiest" to "easy".
    pub positives: HashMap<String, String>,
    verbs: HashMap<String, Verb>,
    /// From an inflected verb to its base. Apart from `verbs`, as "found" and "saw" are in both.
    bases: HashMap<String, String>,
}

impl Lexicon {
    pub fn new(resources: &Resources) -> Result<Self, Error> {
        let words = Words::read(resources.words)?;
        let mut lexicon = Self {
            sounds: Sounds::new(resources.pronunciations, &words),
            misspellings: Misspellings::new(resources.misspellings, &words),
            derivations: Derivations::new(),
            words,
            ..Self::default()
        };
        for line in resources.inflections.lines() {
            lexicon.add_inflections(line);
        }
        lexicon.add_verb("be", ["was", "been", "being", "is"]);
        for form in ["am", "are", "were"] {
            lexicon.bases.insert(form.to_owned(), "be".to_owned());
        }
        Ok(lexicon)
    }

    /// Reads a line such as `learn V: learned, learnt 1 | learning | learns`.
    fn add_inflections(&mut self, line: &str) -> Option<()> {
        let (head, slots) = line.split_once(": ")?;
        let (lemma, kind) = head.split_once(' ')?;
        let preferred = |slot| str::split(slot, |c: char| !c.is_alphabetic()).next();
        let forms: Vec<&str> = slots.split(" | ").filter_map(preferred).collect();
        if !self.words.is_ordinary(lemma) || !forms.iter().all(|f| self.words.is_ordinary(f)) {
            return None;
        }
        match (kind.trim_end_matches('?'), forms.as_slice()) {
            ("N", &[plural]) => {
                self.plurals.insert(lemma.to_owned(), plural.to_owned());
                link(&mut self.singulars, plural, lemma, &self.words);
            }
            ("A", &[comparative, superlative]) => {
                link(&mut self.positives, comparative, lemma, &self.words);
                link(&mut self.positives, superlative, lemma, &self.words);
            }
            ("V", &[past, gerund, third]) => self.add_verb(lemma, [past, past, gerund, third]),
            ("V", &[past, participle, gerund, third]) => {
                self.add_verb(lemma, [past, participle, gerund, third]);
            }
            _ => {}
        }
        Some(())
    }

    fn add_verb(&mut self, base: &str, forms: [&str; 4]) {
        for form in forms {
            link(&mut self.bases, form, base, &self.words);
        }
        let [past, participle, gerund, third] = forms.map(str::to_owned);
        let base = base.to_owned();
        self.verbs.insert(
            base.clone(),
            Verb {
                base,
                past,
                participle,
                gerund,
                third,
            },
        );
    }

    /// The verb that `word` is a form of, if its tag says that it is one.
    pub fn verb(&self, word: &str, tag: &str) -> Option<&Verb> {
        let inflected = || self.verbs.get(self.bases.get(word)?);
        match tag {
            "VB" | "VBP" => self.verbs.get(word).or_else(inflected),
            "VBD" | "VBN" | "VBG" | "VBZ" => inflected(),
            _ => None,
        }
    }

    pub fn is_base_verb(&self, word: &str) -> bool {
        self.verbs.contains_key(word)
    }

    /// Nearly any noun has a plural in the dictionary. One that is counted has it in use too.
    pub fn is_countable(&self, singular: &str) -> bool {
        self.plurals.get(singular).is_some_and(|plural| {
            plural != singular && self.words.count(plural) >= self.words.count(singular) / 8
        })
    }
}

impl Dictionary for Lexicon {
    fn readings(&self, word: &str) -> [bool; 8] {
        let verb = self.verb(word, "VBD");
        [
            self.words.is_ordinary(word),
            self.plurals.contains_key(word),
            self.singulars.contains_key(word),
            self.verbs.contains_key(word),
            verb.is_some_and(|verb| verb.past == word),
            verb.is_some_and(|verb| verb.participle == word),
            verb.is_some(),
            self.words.is_ordinary(&format!("{word}ly")),
        ]
    }
}

/// Where two lemmas share a form, as "base" and "basis" do, the commoner one gets it.
fn link(lemmas: &mut HashMap<String, String>, form: &str, lemma: &str, words: &Words) {
    if lemmas
        .get(form)
        .is_none_or(|old| words.count(old) < words.count(lemma))
    {
        lemmas.insert(form.to_owned(), lemma.to_owned());
    }
}
