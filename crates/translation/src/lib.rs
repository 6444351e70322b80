//! Correction as translation, after Guha (2017): the text side of `emend_network::translator`.

pub mod difference;
mod search;
mod source;
mod spacing;
mod stored;
mod symbols;

use anyhow::Result;
use emend_network::translator::Translator;
use emend_text::{Edit, sentences};
pub use search::{Fluency, Search};
pub use source::{Source, is_writable};
pub use stored::{MANIFEST, Manifest, Model, WEIGHTS};
pub use symbols::{Level, Symbols};

/// A trained translator, and how it searches.
pub struct Translation<F> {
    pub symbols: Symbols,
    pub network: Translator,
    pub search: Search,
    pub fluency: F,
}

impl<F: Fluency> Translation<F> {
    /// Fails only if the device does.
    pub async fn edits(&self, text: &str) -> Result<Vec<Edit>> {
        let (level, mut edits) = (self.symbols.level, Vec::new());
        for sentence in sentences(text) {
            // The network has never seen anything longer, and would lose its place.
            for pieces in level.cut(sentence.slice(text)).chunks(level.longest()) {
                let span = pieces[0].cover(pieces[pieces.len() - 1]);
                let span = span.shifted(sentence.start);
                let source = Source::new(span.slice(text), &self.symbols);
                let found = self.search.run(&self.network, &source, &self.fluency);
                let Some(best) = found.await?.into_iter().next() else {
                    continue;
                };
                let own = difference::edits(source.text, &source.write(&best)).into_iter();
                edits.extend(
                    own.map(|edit| Edit::new(edit.span.shifted(span.start), edit.replacement)),
                );
            }
        }
        Ok(edits)
    }
}
