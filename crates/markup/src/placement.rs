//! Finds the place in the source for an edit of the prose.

use emend_text::{Edit, Span};

use crate::prose::{Piece, Prose};
use crate::seams;

pub fn place(prose: &Prose, source: &str, edit: &Edit) -> Option<Vec<Edit>> {
    let whole = place_whole(prose, source, edit.span, &edit.replacement);
    whole
        .map(|placed| vec![placed])
        .or_else(|| place_word_by_word(prose, source, edit))
}

/// For words that change on both sides of a line break or of markup.
fn place_word_by_word(prose: &Prose, source: &str, edit: &Edit) -> Option<Vec<Edit>> {
    let old = edit.span.slice(&prose.text).split(' ');
    let new = edit.replacement.split(' ');
    if old.clone().count() != new.clone().count() {
        return None;
    }
    let mut edits = Vec::new();
    let mut start = edit.span.start;
    for (old, new) in old.zip(new) {
        let span = Span::new(start, start + old.len());
        if old != new {
            edits.push(place_whole(prose, source, span, new)?);
        }
        start = span.end + 1;
    }
    let in_order = edits.is_sorted_by(|a, b| a.span.end < b.span.start);
    (in_order && !edits.is_empty()).then_some(edits)
}

fn place_whole(prose: &Prose, source: &str, span: Span, replacement: &str) -> Option<Edit> {
    let (span, replacement) = difference(&prose.text, span, replacement);
    let fit = |span: Span, piece: Option<&Piece>| {
        let piece = piece?;
        let (start, end) = (
            piece.source_offset(span.start)?,
            piece.source_offset(span.end)?,
        );
        let edit = Edit::new(Span::new(start, end), replacement);
        let ends_word = prose.text[span.end..]
            .chars()
            .next()
            .is_none_or(char::is_whitespace);
        seams::hold(source, piece.source, &edit, ends_word).then_some(edit)
    };

    if span.is_empty() {
        // Where markup opens or closes, the side with the space is the outside. So a comma goes
        // after a link, and an article before emphasis.
        let before = span.start.checked_sub(1).and_then(|at| prose.piece_at(at));
        let mut sides = [before, prose.piece_at(span.start)];
        if prose.text[span.start..].starts_with(' ') {
            sides.reverse();
        }
        sides.into_iter().find_map(|piece| fit(span, piece))
    } else if replacement.is_empty() {
        equal_deletions(&prose.text, span).find_map(|span| fit(span, prose.piece_at(span.start)))
    } else {
        fit(span, prose.piece_at(span.start))
    }
}

/// The edit without what its old and new texts have in common at either end.
fn difference<'a>(text: &str, span: Span, new: &'a str) -> (Span, &'a str) {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        let same = a.zip(b).take_while(|(a, b)| a == b);
        same.map(|(character, _)| character.len_utf8()).sum()
    }
    let old = span.slice(text);
    // An added word must stay whole: "apple" to "an apple" is not "n a" after the first letter.
    let front = if new.ends_with(old) {
        0
    } else {
        shared(old.chars(), new.chars())
    };
    let back = shared(old[front..].chars().rev(), new[front..].chars().rev());
    let span = Span::new(span.start + front, span.end - back);
    (span, &new[front..new.len() - back])
}

/// `span`, then the spans near it whose removal leaves the same text. A word may take with it the
/// space on either side, and only one of the two may be a line break.
fn equal_deletions(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let bytes = text.as_bytes();
    let later = (0..=span.len())
        .take_while(move |by| bytes.get(span.end + by) == bytes.get(span.start + by))
        .map(move |by| span.shifted(by + 1));
    let earlier = (1..=span.start.min(span.len() + 1))
        .take_while(move |by| bytes[span.start - by] == bytes[span.end - by])
        .map(move |by| Span::new(span.start - by, span.end - by));
    let all = [span].into_iter().chain(later).chain(earlier);
    all.filter(|span| text.get(span.range()).is_some())
}
