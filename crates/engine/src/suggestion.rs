use emend_text::{Edit, EditError, Span, apply};
use serde::Serialize;

use crate::options::named_enum;

/// A proposed change. A text's suggestions are sorted and never overlap.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// In UTF-8 bytes of the checked text.
    pub start: usize,
    /// Always past `start`: an insertion takes in a neighbouring word.
    pub end: usize,
    /// The text from `start` to `end`.
    pub original: String,
    /// Up to five, best first. Empty only for a misspelling that resembles no word.
    pub replacements: Vec<String>,
    pub category: Category,
    /// One short sentence that says why.
    pub message: String,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
}

pub(crate) const MOST_REPLACEMENTS: usize = 5;

named_enum! {
    /// The kind of an error.
    Category {
        Spelling = "spelling",
        Article = "article",
        Preposition = "preposition",
        Agreement = "agreement",
        VerbForm = "verb-form",
        NounNumber = "noun-number",
        WordForm = "word-form",
        ConfusedWord = "confused-word",
        MissingWord = "missing-word",
        ExtraWord = "extra-word",
        WordOrder = "word-order",
        Punctuation = "punctuation",
        Capitalization = "capitalization",
        Other = "other",
    }
}

impl Suggestion {
    pub(crate) fn span(&self) -> Span {
        Span::new(self.start, self.end)
    }

    pub(crate) fn edit(&self) -> Option<Edit> {
        Some(Edit::new(self.span(), self.replacements.first()?))
    }
}

/// Applies the first replacement of each suggestion. Every other byte stays as it was.
///
/// # Errors
/// If the suggestions are out of order, or were made for another text.
pub fn fix(text: &str, suggestions: &[Suggestion]) -> Result<String, EditError> {
    let is_stale = |found: &&Suggestion| text.get(found.span().range()) != Some(&found.original);
    if let Some(stale) = suggestions.iter().find(is_stale) {
        return Err(EditError::NotInText(stale.span()));
    }
    let edits: Vec<_> = suggestions.iter().filter_map(Suggestion::edit).collect();
    apply(text, &edits)
}
