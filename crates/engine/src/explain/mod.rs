//! The category of a change, and a sentence that says why it is needed.

mod forms;
mod replacement;

use emend_model::Lexicon;

use crate::Category;
use crate::difference::Difference;
use crate::words::{ARTICLES, BE, DO, HAVE, MODALS, PREPOSITIONS};

pub const UNKNOWN_WORD: &str = "This word is not in the dictionary.";

type Explanation = (Category, String);

pub fn explain(difference: &Difference, lexicon: &Lexicon) -> Explanation {
    use Category::*;
    let (old, new) = (difference.old_words(), difference.new_words());
    let written = difference.added.join(" ");
    match (&old[..], &new[..]) {
        ([], [word]) => insertion(word, difference, lexicon),
        ([word], []) => deletion(word, difference, lexicon),
        ([old], [new]) => replacement::explain(old, new, difference, lexicon),
        ([a, b], [c, d]) if a == d && b == c => {
            (WordOrder, format!("Put “{}” first.", difference.added[0]))
        }
        ([_, _], [_]) => (Spelling, format!("Write “{written}” as one word.")),
        ([_], [_, _]) => (Spelling, format!("Write “{written}” as two words.")),
        _ => (Other, several(Other).to_owned()),
    }
}

/// The message of a suggestion that several rounds have built.
pub fn several(first: Category) -> &'static str {
    match first {
        Category::Spelling => "Check the spelling and the grammar here.",
        Category::VerbForm | Category::Agreement => "The verb needs a different form here.",
        Category::WordOrder => "These words need a different order.",
        _ => "These words need to change together.",
    }
}

fn mark_name(mark: &str) -> Option<&'static str> {
    Some(match mark {
        "," => "comma",
        "." => "full stop",
        "?" => "question mark",
        "!" => "exclamation mark",
        ";" => "semicolon",
        ":" => "colon",
        "'" => "apostrophe",
        "-" => "hyphen",
        _ if mark.starts_with(char::is_alphanumeric) => return None,
        _ => "mark",
    })
}

fn is_auxiliary(word: &str) -> bool {
    [BE, HAVE, DO, MODALS].iter().any(|class| class.has(word))
}

/// Whether "to" at this place belongs to a verb.
fn is_infinitive_marker(word: &str, difference: &Difference, lexicon: &Lexicon) -> bool {
    let next = difference.next();
    word == "to"
        && (next == "be"
            || (!next.is_empty()
                && forms::is_mostly_verb(&next, &format!("{next}s"), lexicon)
                && lexicon
                    .find(&format!("{next}s"))
                    .or(lexicon.find(&format!("{next}es")))
                    .is_some()))
}

fn insertion(word: &str, difference: &Difference, lexicon: &Lexicon) -> Explanation {
    use Category::*;
    match (word, mark_name(word)) {
        ("-", _) => (Punctuation, "Join these words with a hyphen.".into()),
        ("'", _) => (
            Punctuation,
            "Add an apostrophe to show who owns something.".into(),
        ),
        (_, Some(mark)) => (Punctuation, format!("The {mark} is missing here.")),
        ("the", _) => (Article, "Use “the” for a particular thing.".into()),
        ("a" | "an", _) => (
            Article,
            format!("Use “{word}” before one thing that can be counted."),
        ),
        _ if is_infinitive_marker(word, difference, lexicon) => {
            (VerbForm, "This verb needs “to” before it.".into())
        }
        _ if PREPOSITIONS.has(word) => (
            Preposition,
            format!("The preposition “{word}” is missing here."),
        ),
        _ if is_auxiliary(word) => (MissingWord, format!("The verb “{word}” is missing here.")),
        _ => (
            MissingWord,
            format!("The word “{}” is missing here.", difference.added[0]),
        ),
    }
}

fn deletion(word: &str, difference: &Difference, lexicon: &Lexicon) -> Explanation {
    use Category::*;
    let is_doubled =
        difference.next() == word || difference.before().next().as_deref() == Some(word);
    match mark_name(word) {
        Some(mark) => (Punctuation, format!("No {mark} is needed here.")),
        None if is_doubled => (ExtraWord, format!("The word “{word}” is written twice.")),
        None if ARTICLES.has(word) => (Article, format!("This noun takes no “{word}” here.")),
        None if is_infinitive_marker(word, difference, lexicon) => {
            (VerbForm, "This verb takes no “to” here.".into())
        }
        None if PREPOSITIONS.has(word) => (
            Preposition,
            format!("The preposition “{word}” is not needed here."),
        ),
        None if is_auxiliary(word) => (VerbForm, format!("The verb “{word}” is not needed here.")),
        None => (ExtraWord, format!("The word “{word}” is not needed here.")),
    }
}
