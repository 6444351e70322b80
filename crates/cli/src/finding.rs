//! A suggestion with its place in a file.

use emend_engine::Suggestion;
use serde::Serialize;

use crate::position::{Cursor, Position};

/// Serialises as a suggestion of `--format json`, whose fields are a public contract.
#[derive(Serialize)]
pub struct Finding {
    pub start: usize,
    pub end: usize,
    #[serde(flatten)]
    pub position: Position,
    #[serde(skip)]
    pub end_position: Position,
    pub original: String,
    pub replacements: Vec<String>,
    pub category: String,
    pub message: String,
    pub confidence: f32,
}

impl Finding {
    pub fn locate(text: &str, suggestions: Vec<Suggestion>) -> Vec<Self> {
        let mut cursor = Cursor::new(text);
        let locate = |suggestion: Suggestion| Self {
            start: suggestion.start,
            end: suggestion.end,
            position: cursor.advance_to(suggestion.start),
            end_position: cursor.advance_to(suggestion.end),
            original: suggestion.original,
            replacements: suggestion.replacements,
            category: suggestion.category.to_string(),
            message: suggestion.message,
            confidence: suggestion.confidence,
        };
        suggestions.into_iter().map(locate).collect()
    }

    /// The replacements in words, if there are any: `fix: "their" (or "there")`.
    pub fn advice(&self) -> Option<String> {
        let (best, others) = self.replacements.split_first()?;
        if best.is_empty() {
            return Some("fix: remove it".to_owned());
        }
        let others: Vec<_> = others.iter().map(|other| format!("\"{other}\"")).collect();
        Some(match others[..] {
            [] => format!("fix: \"{best}\""),
            _ => format!("fix: \"{best}\" (or {})", others.join(", ")),
        })
    }

    /// A finding on the first `original` in `text`.
    #[cfg(test)]
    pub fn example(text: &str, original: &str, replacements: &[&str]) -> Self {
        let start = text.find(original).unwrap();
        let end = start + original.len();
        let mut cursor = Cursor::new(text);
        Self {
            start,
            end,
            position: cursor.advance_to(start),
            end_position: cursor.advance_to(end),
            original: original.to_owned(),
            replacements: replacements
                .iter()
                .map(|&replacement| replacement.to_owned())
                .collect(),
            category: "agreement".to_owned(),
            message: "Check this.".to_owned(),
            confidence: 0.97,
        }
    }
}
