//! The check of one version of a document, a paragraph at a time.

use std::cmp::Reverse;
use std::collections::HashMap;

use emend_config::Settings;
use emend_engine::steps::Check;
use emend_engine::{Checker, Document, Options, Span, Suggestion};

pub struct Review {
    document: Document,
    settings: Settings,
    options: Options,
    parts: Vec<Span>,
    /// By the text of the part, so that the next version can take over what has not changed.
    found: HashMap<String, Vec<Suggestion>>,
    /// The last is the one in hand.
    waiting: Vec<Span>,
    running: Option<Check>,
}

impl Review {
    /// Starts with the part that is nearest to the offset `focus`.
    pub fn new(
        document: Document,
        settings: Settings,
        focus: usize,
        earlier: Option<Self>,
    ) -> Self {
        let earlier = earlier.filter(|earlier| earlier.settings == settings);
        let mut known = earlier.map(|earlier| earlier.found).unwrap_or_default();
        let (parts, prose) = (document.parts(0), document.prose());
        let unchanged = |part: &Span| known.remove_entry(part.slice(prose));
        let found: HashMap<_, _> = parts.iter().filter_map(unchanged).collect();

        let mut waiting = parts.clone();
        waiting.retain(|part| !found.contains_key(part.slice(prose)));
        waiting.sort_by_cached_key(|part| {
            let distance = |span: Span| focus.abs_diff(focus.clamp(span.start, span.end));
            Reverse(document.source_span(*part).map_or(usize::MAX, distance))
        });
        Self {
            options: document.part_options(settings.options()),
            document,
            settings,
            parts,
            found,
            waiting,
            running: None,
        }
    }

    pub fn source(&self) -> &str {
        self.document.source()
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Runs one batch. If that ends a part, returns how many suggestions the part has.
    pub fn step(&mut self, checker: &Checker) -> Option<usize> {
        let text = self.waiting.last()?.slice(self.document.prose());
        let check = self.running.get_or_insert_with(|| {
            Check::new(text.to_owned(), self.options.clone())
                .expect("a part of a document is plain text within the limit")
        });
        let suggestions = checker.step(check)?;
        let count = suggestions.len();
        self.found.insert(text.to_owned(), suggestions);
        self.waiting.pop();
        self.running = None;
        Some(count)
    }

    /// What has been found so far, in the source.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let checked = self.parts.iter().filter_map(|part| {
            let found = self.found.get(part.slice(self.document.prose()))?;
            Some((part.start, found.clone()))
        });
        let mut suggestions = self.document.restore(checked);
        suggestions.retain(|suggestion| self.settings.allows(suggestion));
        suggestions
    }
}
