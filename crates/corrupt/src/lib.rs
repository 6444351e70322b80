//! Makes realistic errors in correct prose.
//!
//! A [`Corrupter`] tags a sentence with parts of speech and lets each rule under `data/rules`
//! fire by chance wherever its pattern fits. The result is a [`Pair`] for a model to learn from.
//! [`Rates`] shifts the mix of errors, and [`Corrupter::is_clean`] keeps text that is already
//! wrong out of the targets. The crate reads no files: the caller hands it [`Resources`].
//!
//! The [`tagger`], with its [`perceptron`] and [`treebank`] reader, also serves other crates.

mod clean;
mod derivation;
mod draft;
mod form;
mod lexicon;
mod pattern;
pub mod perceptron;
mod rates;
mod restyle;
mod rules;
mod sentence;
mod sounds;
mod spelling;
pub mod tagger;
pub mod treebank;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use draft::Draft;
use lexicon::Lexicon;
pub use rates::Rates;
use restyle::Restyled;
use rules::Rules;
use sentence::Sentence;
use tagger::Tagger;

/// The contents of the files that a [`Corrupter`] is built from.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// CoNLL-U with Penn tags in the fifth column, such as UD English EWT.
    pub treebank: &'a str,
    /// AGID's `infl.txt`.
    pub inflections: &'a str,
    /// Valid words, one a line as `word<TAB>count`, with names capitalised.
    pub words: &'a str,
    /// The CMU Pronouncing Dictionary.
    pub pronunciations: &'a str,
    /// Lists of `wrong->right` lines, or tables in the format of TOEFL-Spell.
    pub misspellings: &'a [&'a str],
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the treebank holds no tagged sentences")]
    EmptyTreebank,
    #[error("line {line} of the word list is not a word, a tab and a count")]
    WordList { line: usize },
    #[error("every rate must be a finite number that is not negative")]
    Rate,
    #[error("the rule `{rule}` {problem}")]
    Rule { rule: &'static str, problem: String },
}

/// One training example. The two sides are equal when no error was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// With errors.
    pub source: String,
    /// Correct.
    pub target: String,
}

/// Writers differ far more than one fixed rate would show, so each sentence draws one of these.
const CARELESSNESS: [f32; 8] = [0.0, 0.5, 1.0, 1.0, 1.0, 1.5, 1.5, 2.0];

pub struct Corrupter {
    lexicon: Lexicon,
    tagger: Tagger,
    rules: Rules,
    restyle: f32,
}

impl Corrupter {
    /// Trains the tagger and reads the tables. The same resources always give the same result.
    pub fn new(resources: &Resources, rates: Rates) -> Result<Self, Error> {
        let rules = Rules::new(&rates)?;
        let lexicon = Lexicon::new(resources)?;
        let treebank = treebank::read(resources.treebank);
        if treebank.is_empty() {
            return Err(Error::EmptyTreebank);
        }
        Ok(Self {
            tagger: Tagger::train(&treebank, &lexicon, 0),
            lexicon,
            rules,
            restyle: rates.restyle,
        })
    }

    /// Whether a sentence is fit to be taught as correct.
    pub fn is_clean(&self, sentence: &str) -> bool {
        clean::is_clean(sentence, &self.lexicon)
    }

    /// Makes errors in a correct sentence. Now and then both sides are restyled as a heading, a
    /// chat message or the like.
    pub fn pair(&self, sentence: &str, rng: &mut impl Rng) -> Pair {
        self.pair_with_rules(sentence, 1.0, rng).0
    }

    /// Like [`Self::pair`] with `errors` times as many errors, and also gives the family and the
    /// text of each rule that fired.
    pub fn pair_with_rules(
        &self,
        sentence: &str,
        errors: f32,
        rng: &mut impl Rng,
    ) -> (Pair, Vec<(&'static str, &'static str)>) {
        let restyled = if rng.random::<f32>() < self.restyle {
            restyle::restyle(&self.read(sentence), rng)
        } else {
            Restyled::Prose(sentence.to_owned())
        };
        let (target, carelessness) = match restyled {
            Restyled::Prose(text) => (text, errors * CARELESSNESS.choose(rng).unwrap_or(&1.0)),
            Restyled::Label(text) => (text, 0.0),
        };
        if carelessness == 0.0 {
            let source = target.clone();
            return (Pair { source, target }, Vec::new());
        }

        let sentence = self.read(&target);
        let mut chosen = self.rules.draw(&sentence, &self.lexicon, carelessness, rng);
        // Errors exclude their neighbours, so a fixed order would favour the sentence's start.
        chosen.shuffle(rng);
        let mut draft = Draft::new(&sentence, &self.lexicon);
        chosen.retain(|(rule, found)| draft.try_rewrite(rule, found, rng));
        let source = draft.finish();
        let fired = chosen.iter().map(|(rule, _)| (rule.family, rule.text));
        (Pair { source, target }, fired.collect())
    }

    fn read<'a>(&'a self, text: &'a str) -> Sentence<'a> {
        Sentence::new(text, &self.tagger, &self.lexicon)
    }
}

/// The lines of a data file, without blank ones and comments.
fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}
