use std::fmt;

use crate::Span;

/// Puts `replacement` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
}

impl Edit {
    pub fn new(span: Span, replacement: impl Into<String>) -> Self {
        Self {
            span,
            replacement: replacement.into(),
        }
    }
}

/// A system that corrects text.
pub trait Corrector {
    /// The edits that correct `text`, in order and without overlaps.
    fn edits(&self, text: &str) -> Vec<Edit>;
}

/// Why edits could not be applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The span starts before the end of the edit before it.
    OutOfOrder(Span),
    /// The span lies outside the text, cuts a character, or no longer holds what it did.
    NotInText(Span),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (span, cause) = match self {
            Self::OutOfOrder(span) => (span, "overlaps or precedes the edit before it"),
            Self::NotInText(span) => (span, "was not made for this text"),
        };
        write!(f, "the edit at bytes {}..{} {cause}", span.start, span.end)
    }
}

impl std::error::Error for EditError {}

/// Applies sorted edits. Every byte outside their spans stays as it was.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for Edit { span, replacement } in edits {
        if text.get(span.range()).is_none() {
            return Err(EditError::NotInText(*span));
        }
        result += text
            .get(copied..span.start)
            .ok_or(EditError::OutOfOrder(*span))?;
        result += replacement;
        copied = span.end;
    }
    Ok(result + &text[copied..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_edits_are_refused() {
        let edit = |start, end| Edit::new(Span::new(start, end), "x");
        let refused = |edits: &[Edit]| apply("café au lait", edits).unwrap_err();
        assert_eq!(
            refused(&[edit(0, 4)]),
            EditError::NotInText(Span::new(0, 4))
        );
        assert_eq!(
            refused(&[edit(9, 40)]),
            EditError::NotInText(Span::new(9, 40))
        );
        assert_eq!(
            refused(&[edit(0, 3), edit(2, 5)]),
            EditError::OutOfOrder(Span::new(2, 5))
        );
    }
}
