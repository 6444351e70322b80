//! The left side of a rule: which words it changes, and what must surround them.
//!
//! The notation is described in `docs/errors.md`.

use std::collections::HashMap;
use std::ops::Range;

use crate::entries;

/// Something true of a word, such as its spelling, its tag or its lemma.
pub type Fact = usize;

/// Numbers the facts that patterns ask about, so that matching compares no strings.
pub struct Vocabulary {
    facts: HashMap<&'static str, Fact>,
    classes: HashMap<&'static str, Vec<&'static str>>,
}

impl Vocabulary {
    /// Each line of `classes` is a name and some of its members.
    pub fn new(classes: &'static str) -> Self {
        let mut members = HashMap::<_, Vec<_>>::new();
        for (name, list) in entries(classes).filter_map(|line| line.split_once(' ')) {
            members
                .entry(name)
                .or_default()
                .extend(list.split_whitespace());
        }
        Self {
            facts: HashMap::new(),
            classes: members,
        }
    }

    pub fn get(&self, name: &str) -> Option<Fact> {
        self.facts.get(name).copied()
    }

    fn expand(&mut self, name: &'static str, into: &mut Vec<Fact>) -> Result<(), String> {
        if name.starts_with('@') {
            let members = self.classes.get(name).cloned();
            let members = members.ok_or_else(|| format!("uses the unknown class {name}"))?;
            return members
                .into_iter()
                .try_for_each(|member| self.expand(member, into));
        }
        let next = self.facts.len();
        into.push(*self.facts.entry(name).or_insert(next));
        Ok(())
    }
}

struct Condition {
    /// Sorted.
    any_of: Vec<Fact>,
    negated: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Optional,
    Any,
}

/// What one word must be.
struct Term {
    conditions: Vec<Condition>,
    repeat: Repeat,
}

impl Term {
    fn parse(text: &'static str, vocabulary: &mut Vocabulary) -> Result<Self, String> {
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let (text, repeat) = match (inside('(', ')'), inside('{', '}')) {
            (Some(text), _) => (text, Repeat::Optional),
            (_, Some(text)) => (text, Repeat::Any),
            _ => (text, Repeat::Once),
        };
        let mut conditions = Vec::new();
        for condition in text.split('&') {
            let mut any_of = Vec::new();
            for name in condition.trim_start_matches('!').split('|') {
                vocabulary.expand(name, &mut any_of)?;
            }
            any_of.sort_unstable();
            conditions.push(Condition {
                any_of,
                negated: condition.starts_with('!'),
            });
        }
        Ok(Self { conditions, repeat })
    }

    fn accepts(&self, facts: &[Fact]) -> bool {
        self.conditions.iter().all(|Condition { any_of, negated }| {
            facts.iter().any(|fact| any_of.binary_search(fact).is_ok()) != *negated
        })
    }
}

pub struct Pattern {
    /// Nearest to the focus first.
    before: Vec<Term>,
    focus: Vec<Term>,
    after: Vec<Term>,
}

/// Where a pattern fits, in words.
#[derive(Debug, PartialEq)]
pub struct Match {
    /// The words to change.
    pub focus: Range<usize>,
    /// These and the words that make the change an error.
    pub context: Range<usize>,
}

impl Pattern {
    pub fn parse(text: &'static str, vocabulary: &mut Vocabulary) -> Result<Self, String> {
        let (before, rest) = text.split_once('[').ok_or("has no `[`")?;
        let (focus, after) = rest.split_once(']').ok_or("has no `]`")?;
        let mut terms = |text: &'static str| -> Result<Vec<Term>, String> {
            text.split_whitespace()
                .map(|term| Term::parse(term, vocabulary))
                .collect()
        };
        let (mut before, focus, after) = (terms(before)?, terms(focus)?, terms(after)?);
        before.reverse();
        let is_fixed = focus.iter().all(|term| term.repeat == Repeat::Once);
        if !is_fixed || focus.first().is_none_or(|term| term.conditions[0].negated) {
            return Err("needs a focus of fixed length that does not start with `!`".into());
        }
        Ok(Self {
            before,
            focus,
            after,
        })
    }

    pub fn focus_length(&self) -> usize {
        self.focus.len()
    }

    /// The first word of the focus has one of these facts.
    pub fn triggers(&self) -> &[Fact] {
        &self.focus[0].conditions[0].any_of
    }

    /// `facts` has an entry for each word, and one more at each end for `START` and `END`.
    pub fn match_at(&self, facts: &[Vec<Fact>], word: usize) -> Option<Match> {
        let (left, rest) = facts.split_at(word + 1);
        let end = word + consume(&self.focus, rest.iter())?;
        let after = consume(&self.after, facts[end + 1..].iter())?;
        let before = consume(&self.before, left.iter().rev())?;
        let context = word.saturating_sub(before)..(end + after).min(facts.len() - 2);
        Some(Match {
            focus: word..end,
            context,
        })
    }
}

/// How many words the terms take, if they fit. Repeats take as few as they can.
fn consume<'a>(
    terms: &[Term],
    mut words: impl Iterator<Item = &'a Vec<Fact>> + Clone,
) -> Option<usize> {
    let Some((term, rest)) = terms.split_first() else {
        return Some(0);
    };
    let mut taken = 0;
    loop {
        if (taken > 0 || term.repeat != Repeat::Once)
            && let Some(more) = consume(rest, words.clone())
        {
            return Some(taken + more);
        }
        if (taken > 0 && term.repeat != Repeat::Any) || !term.accepts(words.next()?) {
            return None;
        }
        taken += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words that the pattern takes in, where it first fits.
    fn check(pattern: &'static str, text: &str, expected: Option<&str>) {
        let mut vocabulary = Vocabulary::new("@size big small");
        let pattern = Pattern::parse(pattern, &mut vocabulary).unwrap();
        let words: Vec<_> = text.split(' ').collect();
        let padded = ["START"].iter().chain(&words).chain(&["END"]);
        let facts: Vec<_> = padded
            .map(|word| Vec::from_iter(vocabulary.get(word)))
            .collect();
        let found = (0..words.len()).find_map(|word| pattern.match_at(&facts, word));
        assert_eq!(
            found.map(|found| words[found.context].join(" ")).as_deref(),
            expected
        );
    }

    #[test]
    fn repeats_reach_over_modifiers() {
        check(
            "a {@size} [dog]",
            "see a big small dog",
            Some("a big small dog"),
        );
        check("a (@size) [dog]", "see a big small dog", None);
    }

    #[test]
    fn negation_and_edges() {
        check("START [@size&!big] !dog", "small", Some("small"));
        check("START [@size&!big] !dog", "small dog", None);
        check("START [@size&!big] !dog", "big cat", None);
    }
}
