use emend_text::{Edit, Span};

use super::change::Rewrite;
use super::{ErrorType, WordClass};
use crate::corpus::essays;
use crate::m2;

/// A sentence as typed, and its determiner and preposition errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: String,
    pub errors: Vec<GoldError>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoldError {
    /// For a missing word, the empty span at the start of the next token.
    pub span: Span,
    pub kind: ErrorType,
    /// Every accepted replacement, as words in lower case.
    pub corrections: Vec<Vec<String>>,
}

/// Takes each sentence's first annotator, as the shared task had one.
pub fn from_m2(corpus: &[m2::Sentence]) -> Vec<Sentence> {
    let convert = |sentence: &m2::Sentence| {
        let typed = sentence.detokenised();
        let edits = sentence
            .annotations
            .iter()
            .take(1)
            .flat_map(|annotation| &annotation.edits);
        let errors = edits.filter_map(|edit| {
            let corrections = edit.corrections.iter().map(|words| words.join(" "));
            gold_error(
                typed.text(),
                typed.span(edit.range.clone()),
                &edit.kind,
                corrections,
            )
        });
        Sentence {
            errors: errors.collect(),
            text: typed.text().to_owned(),
        }
    };
    corpus.iter().map(convert).collect()
}

/// Leaves out errors that were marked but not corrected. W&I's JSON has no types, so use its M2.
pub fn from_fce(corpus: &[essays::Sentence]) -> Vec<Sentence> {
    let convert = |sentence: &essays::Sentence| {
        let text = &sentence.pair.source;
        let errors = sentence.marks.iter().filter_map(|mark| {
            gold_error(
                text,
                mark.span,
                mark.kind.as_ref()?,
                mark.correction.iter().cloned(),
            )
        });
        Sentence {
            errors: errors.collect(),
            text: text.clone(),
        }
    };
    corpus.iter().map(convert).collect()
}

fn gold_error(
    text: &str,
    span: Span,
    kind: &str,
    corrections: impl Iterator<Item = String>,
) -> Option<GoldError> {
    let class = WordClass::of_kind(kind)?;
    let changes: Vec<_> = corrections
        .filter_map(|words| Rewrite::new(text, &Edit::new(span, format!(" {words} "))).whole())
        .collect();
    let (span, operation) = changes
        .first()
        .map(|first| (first.span, first.operation()))?;
    let in_one_place = changes.into_iter().filter(|change| change.span == span);
    Some(GoldError {
        span,
        kind: ErrorType { operation, class },
        corrections: in_one_place.map(|change| change.added).collect(),
    })
}
