//! A document that the editor has open, and how far its check has come.

use std::collections::HashSet;
use std::path::Path;

use emend_engine::{Checker, Document, Suggestion, Syntax};
use lsp_types::{
    Diagnostic, DiagnosticSeverity, Range, TextDocumentContentChangeEvent as Change,
    TextDocumentItem, Uri,
};

use crate::buffer::{Buffer, Encoding};
use crate::review::Review;
use crate::workspace::{Workspace, decode};

/// The first diagnostics wait for the changed paragraph, so that its underlines do not blink. They
/// wait no longer than this many batches.
const MOST_STEPS_UNPUBLISHED: usize = 8;

/// Each publication repeats the earlier ones. Waiting until the suggestions have grown by one part
/// in this many keeps the total linear.
const GROWTH_DIVISOR: usize = 8;

/// How far on each side of a suggestion to look for the words that tell it from its like.
const NEIGHBOUR_BYTES: usize = 40;

pub struct OpenDocument {
    pub uri: Uri,
    pub version: i32,
    pub buffer: Buffer,
    /// The URI of its `emend.toml`.
    pub project: Option<String>,
    /// What the editor was last told of. It is of this version if the stage says so.
    pub suggestions: Vec<Suggestion>,
    /// Why the document cannot be checked.
    pub refusal: Option<String>,
    syntax: Option<Syntax>,
    /// The offset of the last change.
    focus: usize,
    ignored: HashSet<String>,
    review: Option<Review>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The text or the settings have changed since the review began.
    Stale,
    Unpublished {
        steps: usize,
    },
    Published {
        found_since: usize,
    },
    Done,
}

impl OpenDocument {
    pub fn new(item: TextDocumentItem, encoding: Encoding) -> Self {
        Self {
            syntax: syntax_of(&item.language_id.to_string(), &decode(&item.uri.0)),
            uri: item.uri,
            version: item.version,
            buffer: Buffer::new(&item.text, encoding),
            project: None,
            suggestions: Vec::new(),
            refusal: None,
            focus: 0,
            ignored: HashSet::new(),
            review: None,
            stage: Stage::Stale,
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<Change>) {
        for change in changes {
            self.focus = match change {
                Change::TextDocumentContentChangePartial(part) => {
                    self.buffer.replace(Some(part.range), &part.text)
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    self.buffer.replace(None, &whole.text)
                }
            };
        }
        self.version = version;
        self.check_again();
    }

    pub fn check_again(&mut self) {
        self.stage = Stage::Stale;
    }

    /// `key` is from [`Self::ignore_key`].
    pub fn ignore(&mut self, key: String) {
        self.ignored.insert(key);
        self.check_again();
    }

    /// Names a suggestion by the words around it, which outlast edits elsewhere.
    pub fn ignore_key(&self, suggestion: &Suggestion) -> String {
        let source = self.review.as_ref().map_or("", Review::source);
        let Suggestion { start, end, .. } = *suggestion;
        let from = source.floor_char_boundary(start.saturating_sub(NEIGHBOUR_BYTES));
        let to = source.floor_char_boundary(end + NEIGHBOUR_BYTES);
        let before = source[from..start].split_whitespace().next_back();
        let after = source[end..to].split_whitespace().next();
        let [before, after] = [before, after].map(Option::unwrap_or_default);
        format!("{before} [{}] {after}", suggestion.original)
    }

    pub fn is_published(&self) -> bool {
        matches!(self.stage, Stage::Published { .. } | Stage::Done)
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    /// Whether it is left alone on purpose, or for a reason in [`Self::refusal`].
    pub fn is_skipped(&self) -> bool {
        self.review.is_none()
    }

    /// Runs one batch, and returns whether there are diagnostics to publish.
    pub fn work(&mut self, checker: &Checker, workspace: &Workspace) -> bool {
        if self.stage == Stage::Stale {
            self.refusal = self.start_review(workspace).err();
            self.stage = Stage::Unpublished { steps: 0 };
        }
        let found = self.review.as_mut().and_then(|review| review.step(checker));
        let is_due = match &mut self.stage {
            Stage::Unpublished { steps } => {
                *steps += 1;
                found.is_some() || *steps == MOST_STEPS_UNPUBLISHED
            }
            Stage::Published { found_since } => {
                *found_since += found.unwrap_or(0);
                *found_since > self.suggestions.len() / GROWTH_DIVISOR
            }
            Stage::Stale | Stage::Done => false,
        };
        if self.review.as_ref().is_none_or(Review::is_done) {
            self.stage = Stage::Done;
        } else if is_due {
            self.stage = Stage::Published { found_since: 0 };
        } else {
            return false;
        }
        let mut suggestions = self
            .review
            .as_ref()
            .map_or_else(Vec::new, Review::suggestions);
        suggestions.retain(|suggestion| !self.ignored.contains(&self.ignore_key(suggestion)));
        self.suggestions = suggestions;
        true
    }

    fn start_review(&mut self, workspace: &Workspace) -> Result<(), String> {
        let earlier = self.review.take();
        let Some(syntax) = self.syntax else {
            return Ok(());
        };
        let rules = workspace.rules(&self.uri.0)?;
        self.project = rules.project;
        if !rules.is_excluded {
            let document = Document::new(self.buffer.text(), syntax);
            let document = document.map_err(|error| error.to_string())?;
            self.review = Some(Review::new(document, rules.settings, self.focus, earlier));
        }
        Ok(())
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let refusal = self.refusal.iter().map(|reason| Diagnostic {
            severity: Some(DiagnosticSeverity::Warning),
            ..diagnostic(Range::default(), format!("Not checked: {reason}"))
        });
        let suggestions = self.suggestions.iter().map(|found| self.diagnostic(found));
        refusal.chain(suggestions).collect()
    }

    pub fn diagnostic(&self, suggestion: &Suggestion) -> Diagnostic {
        let range = self.buffer.range(suggestion.start, suggestion.end);
        Diagnostic {
            code: Some(suggestion.category.to_string().into()),
            ..diagnostic(range, suggestion.message.clone())
        }
    }
}

fn diagnostic(range: Range, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::Information),
        source: Some("emend".to_owned()),
        message: message.into(),
        ..Diagnostic::default()
    }
}

/// Editors call whatever they do not know plain text, logs and tables too, so then the name decides.
fn syntax_of(language: &str, name: &str) -> Option<Syntax> {
    let path = Path::new(name);
    match Syntax::of_language(language) {
        Some(Syntax::Plain) if path.extension().is_some() => Syntax::of_file(path),
        Some(Syntax::Plain) | None => Syntax::of_file(path).or(Some(Syntax::Plain)),
        markup => markup,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_says_what_the_language_does_not() {
        assert_eq!(
            syntax_of("markdown", "file:///a.txt"),
            Some(Syntax::Markdown)
        );
        assert_eq!(syntax_of("plaintext", "file:///a.TYP"), Some(Syntax::Typst));
        assert_eq!(syntax_of("plaintext", "untitled:One"), Some(Syntax::Plain));
        assert_eq!(syntax_of("mail", "file:///a.eml"), Some(Syntax::Plain));
        assert_eq!(syntax_of("plaintext", "file:///a.csv"), None);
    }
}
