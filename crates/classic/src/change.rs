//! From a change of one word to an edit with the right spaces and capitals.

use emend_text::{Case, Edit, Span, capitalize, is_line_break};

use crate::sentence::{Sentence, Word};

/// An edit, and how sure its corrector is of it, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub edit: Edit,
    pub confidence: f64,
}

/// What to do at a word. New words are in lower case.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change<'a> {
    Replace(&'a str),
    Remove,
    InsertBefore(&'a str),
}

pub(crate) struct Candidate<'a> {
    pub at: usize,
    pub change: Change<'a>,
    pub confidence: f64,
}

impl Change<'_> {
    pub fn edit(self, sentence: &Sentence, at: usize) -> Edit {
        let word = &sentence.words[at];
        let opens = word.is_first && word.text.starts_with(char::is_uppercase);
        match self {
            Self::Replace(new) => Edit::new(word.span, Case::of(word.text).apply(new)),
            Self::Remove => removal(sentence, at, opens),
            Self::InsertBefore(new) if opens => Edit::new(
                word.span,
                format!("{} {}", capitalize(new), without_opening_capital(word)),
            ),
            Self::InsertBefore(new) => Edit::new(Span::at(word.span.start), format!("{new} ")),
        }
    }
}

fn without_opening_capital(word: &Word) -> String {
    let is_name = matches!(word.tag, "NNP" | "NNPS" | "OWNER");
    let is_pronoun_i = word.folded == "i" || word.folded.starts_with("i'");
    if is_name || is_pronoun_i || Case::of(word.text) != Case::Capitalized {
        return word.text.to_owned();
    }
    word.text.to_lowercase()
}

/// The word takes one of the spaces beside it along, but never a line break.
fn removal(sentence: &Sentence, at: usize, opens: bool) -> Edit {
    let Sentence { text, words } = sentence;
    let span = words[at].span;
    let next = words.get(at + 1);
    let is_space = |gap: &Span| !gap.is_empty() && !gap.slice(text).contains(is_line_break);
    let after = next
        .map(|next| Span::new(span.end, next.span.start))
        .filter(is_space);
    let before = words[..at]
        .last()
        .map(|previous| Span::new(previous.span.end, span.start))
        .filter(is_space);
    match next {
        Some(next) if opens && after.is_some() && sentence.may_change(at + 1) => {
            Edit::new(span.cover(next.span), capitalize(next.text))
        }
        _ => Edit::new(after.or(before).map_or(span, |gap| span.cover(gap)), ""),
    }
}

/// The surest candidates, in the order of the text, with more than `reach` words between their
/// places. Each was judged with its neighbours unchanged, so two close together may cure one error.
pub(crate) fn choose(
    sentence: &Sentence,
    mut candidates: Vec<Candidate>,
    reach: usize,
) -> Vec<Proposal> {
    // Edits at neighbouring words could overlap.
    let reach = reach.max(1);
    let mut is_taken = vec![false; sentence.words.len() + reach];
    candidates.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    candidates.retain(|&Candidate { at, .. }| {
        let is_free = !is_taken[at];
        if is_free {
            is_taken[at.saturating_sub(reach)..=at + reach].fill(true);
        }
        is_free
    });
    candidates.sort_by_key(|candidate| candidate.at);
    let propose = |Candidate {
                       at,
                       change,
                       confidence,
                   }| Proposal {
        edit: change.edit(sentence, at),
        confidence,
    };
    candidates.into_iter().map(propose).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, at: usize, change: Change, expected: &str) {
        let edit = change.edit(&Sentence::new(text), at);
        assert_eq!(emend_text::apply(text, &[edit]).unwrap(), expected);
    }

    #[test]
    fn the_first_word_keeps_the_capital() {
        check("A apple fell.", 0, Change::Replace("an"), "An apple fell.");
        check(
            "\"The life is short.\"",
            1,
            Change::Remove,
            "\"Life is short.\"",
        );
        check("The iPhones sell.", 0, Change::Remove, "iPhones sell.");
        check("Sun rose.", 0, Change::InsertBefore("the"), "The sun rose.");
        check(
            "BBC said so.",
            0,
            Change::InsertBefore("the"),
            "The BBC said so.",
        );
    }

    #[test]
    fn a_removed_word_takes_one_space_and_no_line_break() {
        check("Go to home.", 1, Change::Remove, "Go home.");
        check("Where is it at?", 3, Change::Remove, "Where is it?");
        check("Go to\r\nhome.", 1, Change::Remove, "Go\r\nhome.");
    }
}
