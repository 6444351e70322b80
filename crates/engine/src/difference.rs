use std::ops::Range;

use emend_model::Sentence;
use emend_text::{Edit, straighten, tokens};

/// What an edit does to a sentence's tokens, less the neighbours that it only takes in.
pub struct Difference<'a> {
    pub sentence: &'a Sentence<'a>,
    /// The tokens that go. For an insertion it is empty, and at the gap.
    pub removed: Range<usize>,
    /// The tokens that come, with straight quotes.
    pub added: Vec<String>,
}

impl<'a> Difference<'a> {
    pub fn new(sentence: &'a Sentence<'a>, edit: &Edit) -> Self {
        let mut removed = covered(sentence, edit);
        let new = straighten(&edit.replacement);
        let mut added: Vec<String> = tokens(&new)
            .iter()
            .map(|token| token.span.slice(&new).to_owned())
            .collect();
        // When a word comes or goes at the start, its neighbour may gain or lose the capital.
        let moves_capital = removed.len() != added.len();
        let is_same = |index: usize, new: &str| {
            let old = sentence.word(index);
            old == new || (moves_capital && old.eq_ignore_ascii_case(new))
        };
        while !removed.is_empty()
            && added
                .last()
                .is_some_and(|new| is_same(removed.end - 1, new))
        {
            removed.end -= 1;
            added.pop();
        }
        while !removed.is_empty() && added.first().is_some_and(|new| is_same(removed.start, new)) {
            removed.start += 1;
            added.remove(0);
        }
        Self {
            sentence,
            removed,
            added,
        }
    }

    /// The tokens that go, in lower case.
    pub fn old_words(&self) -> Vec<String> {
        self.removed
            .clone()
            .map(|index| self.sentence.word(index).to_lowercase())
            .collect()
    }

    /// The tokens that come, in lower case.
    pub fn new_words(&self) -> Vec<String> {
        self.added.iter().map(|word| word.to_lowercase()).collect()
    }

    /// The tokens ahead of the change, nearest first, in lower case.
    pub fn before(&self) -> impl Iterator<Item = String> {
        (0..self.removed.start)
            .rev()
            .map(|index| self.sentence.word(index).to_lowercase())
    }

    /// The token after the change, in lower case, or an empty string.
    pub fn next(&self) -> String {
        match self.removed.end < self.sentence.tokens.len() {
            true => self.sentence.word(self.removed.end).to_lowercase(),
            false => String::new(),
        }
    }
}

/// The tokens within an edit's span.
pub fn covered(sentence: &Sentence, edit: &Edit) -> Range<usize> {
    let tokens = &sentence.tokens;
    tokens.partition_point(|token| token.span.end <= edit.span.start)
        ..tokens.partition_point(|token| token.span.start < edit.span.end)
}
