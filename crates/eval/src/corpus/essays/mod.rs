//! FCE and W&I: an essay on each line, with edits at offsets that count code points.
//!
//! ```json
//! {"text": "I took  bus.", "edits": [[0, [[7, 7, "the", "MD"]]]]}
//! ```

mod record;
mod spacing;

use emend_text::{Span, sentences};

use super::Pair;
use crate::ParseError;
use crate::lines::parse_each;

/// A sentence, and what one annotator made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// An error that was marked but not corrected stays in the target.
    pub pair: Pair,
    /// With spans in the pair's source. Sorted; a mark may lie inside another.
    pub marks: Vec<Mark>,
}

/// An error that an annotator marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub span: Span,
    /// `None` if the annotator gave no correction.
    pub correction: Option<String>,
    /// FCE's code for the error, such as `MD` for a missing determiner. W&I has none.
    pub kind: Option<String>,
}

/// Cuts each essay into sentences, once for each annotator. Sentences that an edit joins stay one.
pub fn parse(text: &str) -> Result<Vec<Sentence>, ParseError> {
    let essays = parse_each(text, record::parse)?;
    let annotated = essays.iter().flat_map(|essay| {
        let annotations = essay.annotations.iter();
        annotations.flat_map(|marks| cut(&essay.text, marks))
    });
    Ok(annotated.collect())
}

fn cut(essay: &str, marks: &[Mark]) -> Vec<Sentence> {
    let sentences = sentences(essay);
    let gaps = sentences
        .array_windows()
        .map(|[first, second]| Span::new(first.end, second.start));
    let cuts = gaps.filter_map(|gap| place_to_cut(gap, marks));
    let mut found = Vec::new();
    let (mut start, mut rest) = (0, marks);
    for end in cuts.chain([essay.len()]) {
        let count = rest.partition_point(|mark| mark.span.start < end || end == essay.len());
        let (own, later) = rest.split_at(count);
        let moved = |mark: &Mark| Mark {
            span: Span::new(mark.span.start - start, mark.span.end - start),
            ..mark.clone()
        };
        let own: Vec<_> = own.iter().map(moved).collect();
        found.push(spacing::respace(&essay[start..end], &own));
        (start, rest) = (end, later);
    }
    found.retain(|sentence| !sentence.pair.source.is_empty());
    found
}

/// A place in the white space between two sentences, unless a mark reaches across it.
fn place_to_cut(gap: Span, marks: &[Mark]) -> Option<usize> {
    // A word that is put in there opens the second sentence.
    let opening = marks.iter().find(|mark| {
        let correction = mark.correction.as_deref().unwrap_or("");
        (gap.start + 1..gap.end).contains(&mark.span.start)
            && correction.starts_with(char::is_alphanumeric)
    });
    let cut = opening.map_or(gap.end, |mark| mark.span.start);
    let is_crossed = marks.iter().any(|mark| mark.span.overlaps(Span::at(cut)));
    (!is_crossed).then_some(cut)
}
