//! FCE leaves a spare space where a word is missing, which would give the error away, and neither
//! corpus minds the spaces that a deletion leaves behind.

use emend_text::Span;

use super::{Mark, Sentence};
use crate::corpus::{Pair, single_spaced};

const CLOSERS: [char; 7] = ['.', ',', ';', ':', '!', '?', ')'];

pub(super) fn respace(raw: &str, marks: &[Mark]) -> Sentence {
    let (source, offsets) = without_spare_spaces(raw, marks);
    let moved = |mark: &Mark| {
        let [start, end] = [mark.span.start, mark.span.end].map(|at| offsets[at].min(source.len()));
        Mark {
            span: Span::new(start, end),
            correction: mark.correction.as_deref().map(single_spaced),
            kind: mark.kind.clone(),
        }
    };
    Sentence {
        marks: marks.iter().map(moved).collect(),
        pair: Pair {
            source,
            target: corrected(raw, marks),
        },
    }
}

/// The text, and for each byte offset of `raw` the offset in it.
fn without_spare_spaces(raw: &str, marks: &[Mark]) -> (String, Vec<usize>) {
    let lacks_word_at = |offset| {
        let mut corrections = marks
            .iter()
            .filter(|mark| mark.span == Span::at(offset))
            .flat_map(|mark| &mark.correction);
        corrections.any(|new| new.starts_with(char::is_alphanumeric))
    };
    let mut text = String::new();
    let mut offsets = Vec::new();
    for (start, character) in raw.char_indices() {
        let end = start + character.len_utf8();
        offsets.resize(end, text.len());
        if !character.is_whitespace() {
            text.push(character);
            continue;
        }
        let is_spare = text.is_empty()
            || text.ends_with(' ')
            || (raw[end..].starts_with(CLOSERS) && lacks_word_at(end))
            || (text.ends_with('(') && lacks_word_at(start));
        if !is_spare {
            text.push(' ');
        }
    }
    offsets.push(text.len());
    text.truncate(text.trim_end().len());
    (text, offsets)
}

/// A correction inside another is left out: the outer one already holds it.
fn corrected(raw: &str, marks: &[Mark]) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for Mark {
        span, correction, ..
    } in marks
    {
        let (Some(correction), Some(kept)) = (correction, raw.get(copied..span.start)) else {
            continue;
        };
        append(&mut text, kept);
        // A word that takes the place of a comma needs the space that the comma did not.
        if span.slice(raw).starts_with(CLOSERS) && correction.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        append(&mut text, correction);
        copied = span.end;
    }
    append(&mut text, &raw[copied..]);
    single_spaced(&text)
}

fn append(text: &mut String, piece: &str) {
    if piece.starts_with(CLOSERS) && !text.is_empty() {
        text.truncate(text.trim_end().len());
    }
    *text += piece;
}
