//! Explains one word in the place of another.

use emend_model::Lexicon;
use emend_text::Case;

use super::{Explanation, forms, is_auxiliary, mark_name};
use crate::Category::*;
use crate::difference::Difference;
use crate::spelling::sound;
use crate::words::{
    ARTICLES, BE, Class, DETERMINERS, DO, HAVE, MID_ADVERBS, MODALS, PERSONS, PREPOSITIONS,
    SUBJECTS,
};

/// Forms of one verb that differ only in their subject.
const AGREEING: [Class; 8] = [
    Class("am is are"),
    Class("was were"),
    Class("has have"),
    Class("do does"),
    Class("isn't aren't"),
    Class("wasn't weren't"),
    Class("hasn't haven't"),
    Class("don't doesn't"),
];

/// Words that must suit the number of their noun.
const COUNTING: [Class; 4] = [
    Class("this these that those"),
    Class("much many"),
    Class("less fewer little few"),
    Class("other others another"),
];

/// What often-confused words mean.
const MEANINGS: [(&str, &str); 16] = [
    ("its", "“Its” means “belonging to it”."),
    ("it's", "“It’s” means “it is” or “it has”."),
    ("your", "“Your” means “belonging to you”."),
    ("you're", "“You’re” means “you are”."),
    ("their", "“Their” means “belonging to them”."),
    ("they're", "“They’re” means “they are”."),
    ("there", "Use “there” for a place, and in “there is”."),
    ("whose", "“Whose” means “belonging to whom”."),
    ("who's", "“Who’s” means “who is” or “who has”."),
    ("than", "Use “than” to compare."),
    ("then", "Use “then” for time."),
    ("too", "“Too” means “also” or “more than enough”."),
    ("affect", "“Affect” is the verb, and “effect” the noun."),
    ("effect", "“Effect” is the noun, and “affect” the verb."),
    ("lose", "“Lose” is the verb; “loose” means “not tight”."),
    ("let's", "“Let’s” means “let us”."),
];

/// `old` and `new` are in lower case.
pub fn explain(old: &str, new: &str, difference: &Difference, lexicon: &Lexicon) -> Explanation {
    let written = &difference.added[0];
    let both = |class: &Class| class.has(old) && class.has(new);
    let governor = difference
        .before()
        .find(|word| !MID_ADVERBS.has(word) && !word.ends_with("ly"))
        .unwrap_or_default();
    let is_known = lexicon
        .find(&difference.sentence.word(difference.removed.start))
        .is_some();
    let is_number_change = forms::adds_s(old, new) || forms::adds_s(new, old);
    let is_mix_up = (is_known && !forms::are_one_verb(old, new) && !PERSONS.iter().any(both))
        || old.replace('\'', "") == new.replace('\'', "")
        || (is_known && sound(old) == sound(new) && !is_number_change);
    let meaning = MEANINGS.iter().find(|(word, _)| *word == new && is_mix_up);

    if let Some(mark) = mark_name(new) {
        (Punctuation, format!("Use a {mark} here."))
    } else if old == new {
        (Capitalization, capital(written, difference))
    } else if let Some((_, meaning)) = meaning {
        (ConfusedWord, (*meaning).to_owned())
    } else if old.contains('\'') != new.contains('\'')
        && old.replace('\'', "").trim_end_matches('s')
            == new.replace('\'', "").trim_end_matches('s')
    {
        apostrophe(written, new, is_known)
    } else if !is_known && forms::adds_s(new, old) {
        (NounNumber, format!("“{written}” takes no “s”."))
    } else if !is_known
        && old.ends_with("ed")
        && !new.ends_with("ed")
        && forms::are_one_verb(old, new)
    {
        (
            VerbForm,
            format!("This verb is irregular: write “{written}”."),
        )
    } else if !is_known {
        (Spelling, "This word is misspelt.".into())
    } else if both(&ARTICLES) {
        (Article, article(old, new).into())
    } else if COUNTING.iter().any(both) {
        (Agreement, format!("Use “{new}” to match the noun."))
    } else if AGREEING.iter().any(both) && !takes_plain_verb(&governor) {
        (Agreement, format!("Use “{new}” to agree with the subject."))
    } else if is_number_change && !takes_plain_verb(&governor) {
        number(old, new, &governor, difference, lexicon)
    } else if forms::is_irregular_plural(old, new) || forms::is_irregular_plural(new, old) {
        noun(new, forms::is_irregular_plural(old, new))
    } else if forms::are_one_verb(old, new)
        || (is_auxiliary(new) && (is_auxiliary(old) || old == "of"))
    {
        (VerbForm, verb_form(new, &governor))
    } else if both(&PREPOSITIONS) {
        (
            Preposition,
            format!("The usual preposition here is “{new}”."),
        )
    } else if PERSONS.iter().any(both) || both(&Class("who whom which that what")) {
        (WordForm, format!("The pronoun needed here is “{written}”."))
    } else if new.ends_with("ly") && forms::are_related(old, new) {
        (WordForm, format!("Use the adverb “{new}” here."))
    } else if forms::are_related(old, new) && sound(old) != sound(new) {
        (WordForm, format!("The form needed here is “{new}”."))
    } else {
        (
            ConfusedWord,
            format!("The word that fits here is “{written}”, not “{old}”."),
        )
    }
}

fn capital(written: &str, difference: &Difference) -> String {
    match Case::of(written) {
        Case::Lower => "This word needs no capital letter.",
        _ if written.split('\'').next() == Some("I") => "“I” is always a capital letter.",
        _ if difference.sentence.is_initial(difference.removed.start) => {
            "Start a sentence with a capital letter."
        }
        _ => "Names, days, months and languages take a capital letter.",
    }
    .into()
}

fn apostrophe(written: &str, new: &str, is_known: bool) -> Explanation {
    match new.contains('\'') {
        true if new.ends_with("'s") && is_known => (
            Punctuation,
            "Add an apostrophe to show who owns something.".into(),
        ),
        true => (Punctuation, format!("“{written}” needs an apostrophe.")),
        false => (
            Punctuation,
            format!("“{written}” takes no apostrophe here."),
        ),
    }
}

fn article(old: &str, new: &str) -> &'static str {
    match (old, new) {
        ("a", "an") => "Use “an” before a vowel sound.",
        ("an", "a") => "Use “a” before a consonant sound.",
        (_, "the") => "Use “the” for a particular thing.",
        _ => "Use “a” or “an” for one of many.",
    }
}

fn takes_plain_verb(governor: &str) -> bool {
    MODALS.has(governor) || DO.has(governor)
}

/// An -s makes a noun plural and a verb singular, so it matters which the word is.
fn number(
    old: &str,
    new: &str,
    governor: &str,
    difference: &Difference,
    lexicon: &Lexicon,
) -> Explanation {
    let adds = new.len() > old.len();
    let (base, with_s) = if adds { (old, new) } else { (new, old) };
    let is_verb = forms::is_mostly_verb(base, with_s, lexicon);
    let next = difference.next();
    let follows_noun_cue = DETERMINERS.has(governor)
        || PREPOSITIONS.has(governor)
        || governor.starts_with(char::is_numeric);
    if governor == "to" && is_verb && !adds {
        (VerbForm, verb_form(new, governor))
    } else if SUBJECTS.has(governor)
        || (is_verb
            && !follows_noun_cue
            && !is_auxiliary(&next)
            && !matches!(next.as_str(), "of" | "")
            && !governor.is_empty())
    {
        (Agreement, format!("Use “{new}” to agree with the subject."))
    } else {
        noun(new, adds)
    }
}

fn noun(new: &str, is_plural: bool) -> Explanation {
    let number = if is_plural { "plural" } else { "singular" };
    (NounNumber, format!("Use the {number} “{new}” here."))
}

fn verb_form(new: &str, governor: &str) -> String {
    let decides = takes_plain_verb(governor)
        || HAVE.has(governor)
        || BE.has(governor)
        || PREPOSITIONS.has(governor);
    match decides {
        true => format!("Use “{new}” after “{}”.", governor.replacen("i'", "I'", 1)),
        false if new.ends_with("ing") => format!("Use the -ing form, “{new}”, here."),
        false if new.ends_with("ed") => format!("Use the past form, “{new}”, here."),
        false => format!("The verb form needed here is “{new}”."),
    }
}
