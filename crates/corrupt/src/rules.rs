//! Reads the rule files, and finds where their rules fire.

use std::collections::HashMap;

use emend_text::TokenKind;
use rand::{Rng, RngExt};

use crate::form::Form;
use crate::lexicon::Lexicon;
use crate::pattern::{Fact, Match, Pattern, Vocabulary};
use crate::sentence::{Sentence, Word};
use crate::{Error, Rates, entries};

pub struct Rule {
    pub family: &'static str,
    pub text: &'static str,
    chance: f32,
    pattern: Pattern,
    /// What may be written in place of the focus, each as likely as the others.
    pub rewrites: Vec<Vec<Piece>>,
}

#[derive(Clone, Copy)]
pub enum Piece {
    Literal(&'static str),
    /// "a" or "an", whichever suits the next word.
    Article,
    /// A word of the focus, by its place there.
    Word(usize, Form),
}

pub struct Rules {
    rules: Vec<Rule>,
    vocabulary: Vocabulary,
    by_trigger: HashMap<Fact, Vec<usize>>,
}

impl Rules {
    pub fn new(rates: &Rates) -> Result<Self, Error> {
        let families = rates.families();
        let mut all_rates = families
            .iter()
            .map(|f| f.rate)
            .chain([rates.overall, rates.restyle]);
        if !all_rates.all(|rate| rate.is_finite() && rate >= 0.0) {
            return Err(Error::Rate);
        }
        let mut vocabulary = Vocabulary::new(include_str!("../data/classes.txt"));
        let mut rules = Vec::new();
        let mut by_trigger = HashMap::<_, Vec<_>>::new();
        for family in families {
            for text in entries(family.rules) {
                let mut rule =
                    Rule::parse(family.name, text, &mut vocabulary).map_err(|problem| {
                        Error::Rule {
                            rule: text,
                            problem,
                        }
                    })?;
                rule.chance *= family.rate * rates.overall;
                for &fact in rule.pattern.triggers() {
                    by_trigger.entry(fact).or_default().push(rules.len());
                }
                rules.push(rule);
            }
        }
        Ok(Self {
            rules,
            vocabulary,
            by_trigger,
        })
    }

    /// Gives every rule its chance at every word. The matches may overlap.
    pub fn draw(
        &self,
        sentence: &Sentence,
        lexicon: &Lexicon,
        carelessness: f32,
        rng: &mut impl Rng,
    ) -> Vec<(&Rule, Match)> {
        let edge = |name| Vec::from_iter(self.vocabulary.get(name));
        let mut facts = vec![edge("START")];
        facts.extend(sentence.words.iter().map(|word| self.facts(word, lexicon)));
        facts.push(edge("END"));

        let mut drawn = Vec::new();
        let mut triggered: Vec<usize> = Vec::new();
        for word in 0..sentence.words.len() {
            let lists = facts[word + 1]
                .iter()
                .filter_map(|f| self.by_trigger.get(f));
            triggered.clear();
            triggered.extend(lists.flatten());
            triggered.sort_unstable();
            triggered.dedup();
            for rule in triggered.iter().map(|&index| &self.rules[index]) {
                if rng.random::<f32>() < rule.chance * carelessness {
                    drawn.extend(
                        rule.pattern
                            .match_at(&facts, word)
                            .map(|found| (rule, found)),
                    );
                }
            }
        }
        drawn
    }

    fn facts(&self, word: &Word, lexicon: &Lexicon) -> Vec<Fact> {
        let lower = word.lower.as_str();
        let is_word = word.kind == TokenKind::Word;
        let is_plain = word.is_plain(lexicon) || word.is_pronoun_i();
        let verb = lexicon.verb(lower, word.tag).filter(|_| is_plain);
        let lemma = verb.map(|verb| format!("~{}", verb.base));
        let singular = lexicon.singulars.get(lower).map_or(lower, String::as_str);
        let is_year =
            lower.len() == 4 && lower.parse().is_ok_and(|n: u16| (1000..2020).contains(&n));
        let names = [
            // The words of a name or a title follow no grammar, so they match only as written.
            (true, if is_plain { lower } else { word.text }),
            (true, word.tag),
            (lemma.is_some(), lemma.as_deref().unwrap_or_default()),
            (is_word && is_plain, "%plain"),
            (is_word && !is_plain, "%capital"),
            (is_word && word.is_first, "%first"),
            (is_word && lexicon.words.is_name(lower), "%name"),
            (is_plain && lexicon.words.is_common(lower), "%common"),
            (is_plain && lexicon.is_countable(singular), "%count"),
            (is_plain && lexicon.words.is_frequent(lower), "%frequent"),
            (is_year, "%year"),
        ];
        let true_names = names.into_iter().filter(|&(holds, _)| holds);
        true_names
            .filter_map(|(_, name)| self.vocabulary.get(name))
            .collect()
    }
}

impl Rule {
    fn parse(
        family: &'static str,
        text: &'static str,
        vocabulary: &mut Vocabulary,
    ) -> Result<Self, String> {
        let (chance, rest) = text.split_once(' ').ok_or("has no pattern")?;
        let (pattern, rewrites) = rest.split_once(" -> ").ok_or("has no `->`")?;
        let pattern = Pattern::parse(pattern, vocabulary)?;
        let pieces = |rewrite: &'static str| {
            let pieces = rewrite.split_whitespace().filter(|&piece| piece != "_");
            pieces
                .map(|piece| Piece::parse(piece, pattern.focus_length()))
                .collect()
        };
        Ok(Self {
            family,
            text,
            chance: chance.parse().map_err(|_| "does not start with a chance")?,
            rewrites: rewrites
                .split(" | ")
                .map(pieces)
                .collect::<Result<_, String>>()?,
            pattern,
        })
    }
}

impl Piece {
    fn parse(text: &'static str, focus_length: usize) -> Result<Self, String> {
        let (place, form) = text.split_once(':').unwrap_or((text, "same"));
        match place.parse::<usize>() {
            Err(_) if text == "a/an" => Ok(Self::Article),
            Err(_) => Ok(Self::Literal(text)),
            Ok(place) if (1..=focus_length).contains(&place) => {
                let form = Form::named(form).ok_or_else(|| format!("has no form {form}"))?;
                Ok(Self::Word(place - 1, form))
            }
            Ok(place) => Err(format!("has no word {place} in its focus")),
        }
    }
}
