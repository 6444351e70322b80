//! Keeps debris and evident errors out of the prose that is taught as correct.

use emend_text::{TokenKind, straighten, tokens};

use crate::entries;
use crate::lexicon::Lexicon;

const MOST_WORDS: usize = 80;

/// Left by citations, and by markup or formulae that were cut out.
const DEBRIS: &[&str] = &[
    "  ", " ,", " ;", " :", " ?", " !", " )", "( ", "()", "(,", "(;", ",,", ",.", ",)", ";)", ";.",
    "\"\"", "''", " 's ", "[", "]", "{", "}", "|", "==", "**", "</", "/>", "&amp", "&nbsp",
    "&quot", "et al", "ISBN", "doi:", " pp.", "\t", "¦", "Ã", "â€", "\u{fffd}",
];

pub fn is_clean(sentence: &str, lexicon: &Lexicon) -> bool {
    let text = &*straighten(sentence);
    let tokens: Vec<_> = tokens(text)
        .iter()
        .map(|token| (token.kind, token.span.slice(text)))
        .collect();
    let count = |wanted| tokens.iter().filter(|&&(kind, _)| kind == wanted).count();
    let words = count(TokenKind::Word);
    let is_prose = (1..=MOST_WORDS).contains(&words)
        && 2 * (count(TokenKind::Number) + count(TokenKind::Opaque)) <= words
        && count(TokenKind::Punctuation) <= words + 1;
    let opens_well = text
        .trim_start_matches(['"', '\'', '('])
        .starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
    let is_balanced = text.matches('"').count().is_multiple_of(2)
        && text.matches('(').count() == text.matches(')').count();
    is_prose
        && opens_well
        && is_balanced
        && !text.ends_with(" .")
        && !DEBRIS.iter().any(|debris| text.contains(debris))
        && !lacks_space(text)
        && !is_underpunctuated(text)
        && !tokens
            .iter()
            .any(|&(kind, word)| kind == TokenKind::Word && is_misspelt(word, lexicon))
        && !has_wrong_neighbours(text, lexicon)
}

/// As in "yes,please" and "done.Next".
fn lacks_space(text: &str) -> bool {
    text.as_bytes()
        .array_windows()
        .any(|&[before, mark, after]| {
            before.is_ascii_lowercase()
                && match mark {
                    b',' | b';' => after.is_ascii_alphabetic(),
                    b'.' | b'?' | b'!' => after.is_ascii_uppercase(),
                    _ => false,
                }
        })
}

/// Unedited chat leaves out the very marks that the rules drop as errors.
fn is_underpunctuated(text: &str) -> bool {
    let mut words = text.split(' ');
    let (first, second) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    let has_subject = matches!(
        second,
        "I" | "you" | "we" | "it" | "he" | "she" | "they" | "there"
    );
    match first {
        "Yes" | "Yeah" | "Okay" | "OK" | "Ok" | "Hi" | "Hello" => {
            second.starts_with(char::is_lowercase) && second != "there," || has_subject
        }
        "No" | "Sure" | "Well" | "Thanks" | "However" | "Therefore" | "Moreover"
        | "Furthermore" | "Unfortunately" | "Actually" => {
            has_subject || matches!(second, "the" | "that" | "that's" | "this" | "can")
        }
        "Can" | "Could" | "Would" | "Is" | "Are" | "Does" | "Did" => {
            has_subject && !text.contains('?')
        }
        _ => false,
    }
}

fn is_misspelt(word: &str, lexicon: &Lexicon) -> bool {
    let Lexicon {
        words,
        misspellings,
        ..
    } = lexicon;
    let lacks_capital =
        word == "i" || word.starts_with("i'") || (word.len() > 4 && words.is_name(word));
    lacks_capital || misspellings.contains(word)
}

fn has_wrong_neighbours(text: &str, lexicon: &Lexicon) -> bool {
    let chunks: Vec<_> = text.split(' ').collect();
    chunks
        .array_windows()
        .enumerate()
        .any(|(index, &[left, right])| {
            let right = right.trim_end_matches(['.', ',', '?', '!', ';', ':']);
            // In the middle of a sentence, a capital "A" is a letter or a grade.
            let left = if index == 0 {
                &left.to_lowercase()
            } else {
                left
            };
            let is_doubled =
                left == right && lexicon.words.is_ordinary(left) && !matches!(left, "had" | "that");
            let has_wrong_article = matches!(left, "a" | "an")
                && lexicon
                    .sounds
                    .article_for(right)
                    .is_some_and(|fit| fit != left);
            is_doubled || has_wrong_article
        })
        || has_listed_error(&chunks)
}

fn has_listed_error(chunks: &[&str]) -> bool {
    let bare = chunks
        .iter()
        .map(|chunk| chunk.trim_end_matches(['.', '?', '!']));
    let text = format!(" {} ", bare.collect::<Vec<_>>().join(" ").to_lowercase());
    entries(include_str!("../data/evident_errors.txt"))
        .flat_map(|line| line.split('|').filter(|error| !error.is_empty()))
        .any(|error| text.contains(error))
}
