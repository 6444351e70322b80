//! The ways in which a rule can change one word.

use emend_text::capitalize;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::lexicon::{Lexicon, Verb};
use crate::sentence::Word;
use crate::spelling::slip;

#[derive(Clone, Copy)]
pub enum Form {
    Same,
    /// Written without a space after the piece before it.
    Attached,
    Lower,
    Capital,
    Singular,
    Plural,
    /// The plural by rule, even where there is none or it is irregular: "advices", "childs".
    WithS,
    /// The past by rule, for an irregular verb: "buyed".
    WithEd,
    Verb(fn(&Verb) -> &String),
    /// From "easier" to "easy".
    Positive,
    /// A related word with this tag.
    Relative(&'static str),
    Confusable,
    Misspelt,
    Typo,
    /// A slip of the finger that makes another common word.
    RealTypo,
    Split,
    NoApostrophe,
    /// From "dogs" to "dog's".
    Apostrophe,
    /// From "John's" to "John".
    Owner,
}

impl Form {
    pub fn named(name: &'static str) -> Option<Self> {
        Some(match name {
            "same" => Self::Same,
            "attached" => Self::Attached,
            "lower" => Self::Lower,
            "capital" => Self::Capital,
            "singular" => Self::Singular,
            "plural" => Self::Plural,
            "with-s" => Self::WithS,
            "with-ed" => Self::WithEd,
            "base" => Self::Verb(|verb| &verb.base),
            "third" => Self::Verb(|verb| &verb.third),
            "past" => Self::Verb(|verb| &verb.past),
            "participle" => Self::Verb(|verb| &verb.participle),
            "gerund" => Self::Verb(|verb| &verb.gerund),
            "positive" => Self::Positive,
            "NN" | "JJ" | "RB" | "VB" => Self::Relative(name),
            "confusable" => Self::Confusable,
            "misspelt" => Self::Misspelt,
            "typo" => Self::Typo,
            "real-typo" => Self::RealTypo,
            "split" => Self::Split,
            "no-apostrophe" => Self::NoApostrophe,
            "apostrophe" => Self::Apostrophe,
            "owner" => Self::Owner,
            _ => return None,
        })
    }

    /// The word as it would stand in the middle of a sentence, if it has such a form.
    pub fn of(self, word: &Word, lexicon: &Lexicon, rng: &mut impl Rng) -> Option<String> {
        let Lexicon { words, .. } = lexicon;
        let lower = word.lower.as_str();
        let keeps_case = !word.is_plain(lexicon) || word.is_pronoun_i();
        let is_non_word = |spelling: &String| !words.exists(spelling);
        let changed = match self {
            Self::Same | Self::Attached if keeps_case => return Some(word.text.to_owned()),
            Self::Same | Self::Attached => return Some(word.text.to_lowercase()),
            _ if word.has_inner_capital() => return None,
            Self::Lower => return Some(word.text.to_lowercase()),
            Self::Capital => return Some(capitalize(word.text)),
            Self::Singular => lexicon.singulars.get(lower)?.clone(),
            Self::Plural => lexicon
                .plurals
                .get(lower)
                .filter(|plural| words.count(plural) > 0)?
                .clone(),
            Self::WithS => with_s(lexicon.singulars.get(lower).map_or(lower, String::as_str)),
            Self::WithEd => {
                Some(with_ed(&lexicon.verb(lower, word.tag)?.base)).filter(is_non_word)?
            }
            Self::Verb(form) => form(lexicon.verb(lower, word.tag)?).clone(),
            Self::Positive => lexicon.positives.get(lower)?.clone(),
            Self::Relative(wanted) => {
                let tag = if word.tag == "VBP" { "VB" } else { word.tag };
                let relatives = lexicon.derivations.relatives(lower, tag, wanted, lexicon);
                relatives.choose(rng)?.clone()
            }
            Self::Confusable => lexicon.sounds.confusables(lower).choose(rng)?.clone(),
            Self::Misspelt => lexicon.misspellings.of(lower).choose(rng)?.clone(),
            Self::Typo => slip(lower, rng).filter(is_non_word)?,
            // Only a far commoner word is sure to be the one that was meant.
            Self::RealTypo => slip(lower, rng).filter(|other| {
                other.len() > 2
                    && words.is_common(other)
                    && words.count(other) < words.count(lower) / 4
            })?,
            Self::Split => (3..lower.len().saturating_sub(2))
                .filter_map(|at| lower.split_at_checked(at))
                .find(|(left, right)| {
                    let rarer = words.count(left).min(words.count(right));
                    rarer > 500.max(words.count(lower) / 2)
                })
                .map(|(left, right)| format!("{left} {right}"))?,
            Self::NoApostrophe => lower.replace('\'', ""),
            Self::Apostrophe => {
                format!("{}'s", lower.strip_suffix('s').filter(|s| words.exists(s))?)
            }
            Self::Owner => lower.strip_suffix("'s")?.to_owned(),
        };
        (changed != lower).then(|| {
            if keeps_case {
                capitalize(&changed)
            } else {
                changed
            }
        })
    }
}

fn stem_before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}

fn with_s(noun: &str) -> String {
    match stem_before_y(noun) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

fn with_ed(verb: &str) -> String {
    format!("{}ed", verb.strip_suffix('e').unwrap_or(verb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_are_added_as_a_learner_would() {
        assert_eq!(
            ["child", "research", "scenery"].map(with_s),
            ["childs", "researches", "sceneries"]
        );
        assert_eq!(["buy", "take"].map(with_ed), ["buyed", "taked"]);
    }
}
