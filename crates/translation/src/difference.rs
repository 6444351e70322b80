//! What differs between two sequences, or two texts.

use std::hash::Hash;
use std::ops::Range;

use emend_text::{Edit, Span, tokens};
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// The stretches of `old` that go, each with the stretch of `new` that takes its place.
pub fn changes<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<[Range<usize>; 2]> {
    let mut changes = Vec::new();
    let mut done = (0, 0);
    for next in kept(old, new).chain([(old.len(), new.len())]) {
        if next != done {
            changes.push([done.0..next.0, done.1..next.1]);
        }
        done = (next.0 + 1, next.1 + 1);
    }
    changes
}

/// Where each item that stays is in `old` and in `new`.
pub fn kept<T: Hash + Ord>(old: &[T], new: &[T]) -> impl Iterator<Item = (usize, usize)> + use<T> {
    capture_diff_slices(Algorithm::Myers, old, new)
        .into_iter()
        .filter(|operation| matches!(operation, DiffOp::Equal { .. }))
        .flat_map(|equal| equal.old_range().zip(equal.new_range()))
}

/// The edits that turn `old` into `new`, each of whole tokens.
pub fn edits(old: &str, new: &str) -> Vec<Edit> {
    let [(old_spans, old_words), (new_spans, new_words)] = [old, new].map(|text| {
        let spans = tokens(text).into_iter().map(|token| token.span);
        spans
            .map(|span| (span, span.slice(text)))
            .unzip::<_, _, Vec<_>, Vec<_>>()
    });
    let anchors = kept(&old_words, &new_words).map(|(from, to)| (old_spans[from], new_spans[to]));
    let mut edits = Vec::new();
    let mut done = (0, 0);
    for (from, to) in anchors.chain([(Span::at(old.len()), Span::at(new.len()))]) {
        let (mut gone, mut put) = (&old[done.0..from.start], &new[done.1..to.start]);
        if gone != put {
            let mut start = done.0;
            if let (Some(a), Some(b)) = (gone.strip_prefix(' '), put.strip_prefix(' ')) {
                (gone, put, start) = (a, b, start + 1);
            }
            if let (Some(a), Some(b)) = (gone.strip_suffix(' '), put.strip_suffix(' ')) {
                (gone, put) = (a, b);
            }
            edits.push(Edit::new(Span::new(start, start + gone.len()), put));
        }
        done = (from.end, to.end);
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(old: &str, new: &str, expected: &[(&str, &str)]) {
        let edits = edits(old, new);
        assert_eq!(emend_text::apply(old, &edits).unwrap(), new);
        let found: Vec<_> = edits
            .iter()
            .map(|edit| (edit.span.slice(old), edit.replacement.as_str()))
            .collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn edits_take_whole_tokens_and_no_more() {
        check(
            "Zoë go to\ncafé",
            "Zoë goes to\ncafé.",
            &[("go", "goes"), ("", ".")],
        );
        check("is cat , too", "is a cat, too", &[("", "a "), (" ", "")]);
        check("in there", "there", &[("in ", "")]);
        check("", "", &[]);
    }
}
