//! What is never suggested, however sure the network is.

use emend_model::{Dialects, Lexicon, Sentence};
use emend_text::{Case, Edit, TokenKind};

use crate::difference::{Difference, covered};
use crate::words::{CALENDAR, NEGATIONS, PERSONS};

/// Whether an edit passes every guard.
pub fn allows(edit: &Edit, difference: &Difference, lexicon: &Lexicon) -> bool {
    !(touches_other_than_prose(edit, difference)
        || changes_negation(difference, lexicon)
        || changes_person(difference)
        || changes_name(difference, lexicon)
        || changes_dialect(difference, lexicon)
        || respells_foreign_word(difference, lexicon))
}

/// A number may be the neighbour that an insertion takes in; an address or code may not.
fn touches_other_than_prose(edit: &Edit, difference: &Difference) -> bool {
    let tokens = &difference.sentence.tokens;
    let is_inside_number = |index: usize| {
        let sides = [index.wrapping_sub(1), index + 1].map(|side| tokens.get(side));
        sides
            .iter()
            .all(|side| side.is_some_and(|token| token.kind == TokenKind::Number))
            && difference.sentence.gap(index + 1).is_empty()
    };
    tokens[covered(difference.sentence, edit)]
        .iter()
        .any(|token| token.kind == TokenKind::Opaque)
        || difference
            .removed
            .clone()
            .any(|index| tokens[index].kind == TokenKind::Number || is_inside_number(index))
}

fn changes_negation(difference: &Difference, lexicon: &Lexicon) -> bool {
    let negates = |words: &[String]| {
        words
            .iter()
            .any(|word| NEGATIONS.has(&word.replace('\'', "")))
    };
    let (old, new) = (difference.old_words(), difference.new_words());
    // "nto" says nothing yet, so spelling it "not" adds nothing.
    let is_typo = matches!(&old[..], [word] if lexicon.find(word).is_none() && !negates(&old));
    let is_respaced = old.concat() == new.concat();
    let is_doubled = new.is_empty() && old == [difference.next()];
    negates(&old) != negates(&new) && !is_typo && !is_respaced && !is_doubled
}

fn changes_person(difference: &Difference) -> bool {
    let persons = |words: Vec<String>| {
        let has = |row: &&crate::words::Class| {
            words
                .iter()
                .any(|word| row.has(word.split('\'').next().unwrap_or(word)))
        };
        PERSONS
            .iter()
            .filter(has)
            .map(|row| row.0)
            .collect::<Vec<_>>()
    };
    let (old, new) = (
        persons(difference.old_words()),
        persons(difference.new_words()),
    );
    !old.is_empty() && !new.is_empty() && old != new
}

/// Shorter capitalised words that we do not know are more often names than slips.
const SHORTEST_CAPITALIZED_TYPO: usize = 7;

/// A name may gain or lose an apostrophe, and a common word its capital.
fn changes_name(difference: &Difference, lexicon: &Lexicon) -> bool {
    let sentence = difference.sentence;
    let new = difference.new_words();
    let is_common = |word: &str| lexicon.get(word).is_some() || CALENDAR.has(word);
    difference.removed.clone().any(|index| {
        let word = sentence.word(index);
        let lower = word.to_lowercase();
        let bare = |word: &str| word.trim_end_matches("'s").replace('\'', "");
        let keeps_letters = new.iter().any(|new| {
            *new != lower && (bare(new) == bare(&lower) || new.replace('\'', "") == lower)
        });
        let may_be_common = sentence.is_initial(index) || lower.split('\'').next() == Some("i");
        match Case::of(&word) {
            Case::Lower => false,
            _ if keeps_letters => false,
            Case::Upper | Case::Mixed => true,
            _ if new == [lower.as_str()] => lexicon.get(&lower).is_none(),
            _ if lexicon.find(&word).is_none() => {
                let is_long = word.len() >= SHORTEST_CAPITALIZED_TYPO;
                !((may_be_common || is_long)
                    && !new.is_empty()
                    && new.iter().all(|new| is_common(new)))
            }
            _ => {
                !(may_be_common
                    && (lexicon.get(&lower).is_some() || lower.split('\'').next() == Some("i")))
            }
        }
    })
}

/// Which dialect to spell in is for the options to say.
fn changes_dialect(difference: &Difference, lexicon: &Lexicon) -> bool {
    let dialects = |words: Vec<String>| match &words[..] {
        [word] => lexicon
            .get(word)
            .map(|entry| entry.dialects)
            .filter(|&dialects| dialects != Dialects::ALL),
        _ => None,
    };
    dialects(difference.old_words())
        .zip(dialects(difference.new_words()))
        .is_some_and(|(old, new)| old != new)
}

/// An unknown word with an accent, or in a run of three, is borrowed or quoted.
fn respells_foreign_word(difference: &Difference, lexicon: &Lexicon) -> bool {
    let sentence = difference.sentence;
    let is_unknown =
        |index: &usize| sentence.is_word(*index) && lexicon.find(&sentence.word(*index)).is_none();
    difference.removed.clone().filter(is_unknown).any(|index| {
        let run = (0..index).rev().take_while(is_unknown).count()
            + (index..).take_while(is_unknown).count();
        run >= 3 || !sentence.word(index).is_ascii()
    })
}

/// The lexicon lists many short foreign words, but English prose seldom has them.
const FAMILIAR_COUNT: u32 = 10;

/// Whether a sentence is worth reading. Short ones fool a language detector, and careless ones a
/// word list, so both must agree that it is foreign.
pub fn is_english(sentence: &Sentence, lexicon: &Lexicon) -> bool {
    // Foreign names say nothing of the language around them.
    let is_name =
        |index| Case::of(sentence.written(index)) != Case::Lower && !sentence.is_initial(index);
    let words: Vec<_> = (0..sentence.tokens.len())
        .filter(|&index| sentence.is_word(index) && !is_name(index))
        .map(|index| sentence.word(index))
        .collect();
    let count = |word: &str| lexicon.count(&word.to_lowercase()).max(lexicon.count(word));
    let strange = words
        .iter()
        .filter(|word| count(word) < Some(FAMILIAR_COUNT))
        .count();
    let looks_foreign = || whichlang::detect_language(&words.join(" ")) != whichlang::Lang::Eng;
    let is_foreign = strange >= 2 && 3 * strange >= words.len() && looks_foreign();
    (0..sentence.tokens.len()).any(|index| sentence.is_word(index)) && !is_foreign
}

#[cfg(test)]
mod tests {
    use emend_text::Span;

    use super::*;

    fn lexicon() -> Lexicon {
        let words = "I Tom Tim a am because can can't do go he her him his is it me no not now see she the we will you";
        let common: String = words
            .split(' ')
            .map(|word| format!("{word}\t100\n"))
            .collect();
        Lexicon::parse(&format!("{common}color\t10\tu\ncolour\t10\tgca\n")).unwrap()
    }

    /// Whether the change written as `{old|new}` passes.
    fn passes(marked: &str) -> bool {
        let [before, old, new, after] = marked.split(['{', '|', '}']).collect::<Vec<_>>()[..]
        else {
            panic!("{marked} does not have one change");
        };
        let (text, edit) = (
            [before, old, after].concat(),
            Edit::new(Span::new(0, old.len()).shifted(before.len()), new),
        );
        allows(
            &edit,
            &Difference::new(&Sentence::new(&text), &edit),
            &lexicon(),
        )
    }

    fn check(refused: &[&str], allowed: &[&str]) {
        refused
            .iter()
            .for_each(|change| assert!(!passes(change), "{change} passes"));
        allowed
            .iter()
            .for_each(|change| assert!(passes(change), "{change} is refused"));
    }

    #[test]
    fn what_is_not_prose_stays() {
        for token in [
            "https://example.com/teh",
            "teh@example.com",
            "src/teh.rs",
            "get_teh()",
            "`teh`",
            "@teh",
            "#teh",
            "42",
            "👍",
            "привет",
        ] {
            check(&[&format!("we see {{{token}|the}} now")], &[]);
        }
        check(&["we see {@teh|a @teh}"], &["we see {42|the 42}"]);
    }

    #[test]
    fn no_negation_comes_or_goes() {
        check(
            &[
                "we {can't|can} go",
                "we can {go|not go}",
                "we {now|not} go",
                "we do {not go|go}",
            ],
            &[
                "we {cant|can't} go",
                "we do {nto|not} go",
                "we do {not not|not} go",
            ],
        );
    }

    #[test]
    fn a_pronoun_keeps_its_person_and_gender() {
        check(
            &["we see {him|her}", "now {we|you} go"],
            &["we see {he|him}", "you see {I|me}"],
        );
    }

    #[test]
    fn a_name_is_not_replaced() {
        check(
            &[
                "we see {Tom|Tim}",
                "we see {Shee|She}",
                "we see {Will|Well}",
                "we see {NASA|Nasa}",
            ],
            &[
                "we see {Toms|Tom's} color",
                "we see {tom|Tom}",
                "{Becuase|Because} we can",
            ],
        );
    }

    #[test]
    fn both_spellings_are_right() {
        check(
            &["the {colour|color}", "the {color|colour}"],
            &["the {collor|color}"],
        );
    }

    #[test]
    fn borrowed_words_keep_their_spelling() {
        check(
            &["we {sée|see} it", "we see dolce {far|for} niente"],
            &["we {sae|see} it"],
        );
    }

    #[test]
    fn another_language_is_not_read() {
        let reads = |text| is_english(&Sentence::new(text), &lexicon());
        assert!(!reads(
            "Ich habe heute leider keine Zeit, weil ich arbeiten muss."
        ));
        assert!(reads("I can't go becuase she is wrking in the moning."));
        assert!(reads(
            "We will see Jean-François Lefèvre de Beaumont tomorow."
        ));
    }
}
