//! Correction as translation, after Guha (2017): the text side of `emend_network::translator`.

mod edit_weights;
mod risk;
mod search;
mod settings;
mod source;
mod spacing;
mod stored;
mod symbols;
#[cfg(test)]
mod tests;
mod training;

use std::path::Path;

use anyhow::{Result, ensure};
use emend_classic::LanguageModel;
use emend_network::translator::Translator;
use emend_text::{Corrector, Edit, sentences};
use search::Fusion;
pub use search::Search;
pub use settings::Settings;
use source::Source;
pub use stored::MANIFEST;
use stored::Model;
pub use symbols::Level;
use symbols::Symbols;
pub use training::train;

use crate::difference;

/// A trained translator, and how it searches.
pub struct Translation {
    symbols: Symbols,
    network: Translator,
    search: Search,
    language_model: Option<LanguageModel>,
}

impl Translation {
    pub fn load(
        folder: &Path,
        search: Search,
        language_model: Option<LanguageModel>,
    ) -> Result<Self> {
        let model = Model::read(folder)?;
        search.check(language_model.is_some())?;
        if let Some(language_model) = &language_model {
            let has_spaces = language_model.id(" ") != emend_classic::WordId::UNKNOWN;
            ensure!(
                has_spaces == (model.symbols.level == Level::Character),
                "the translator and its language model must both be of words, or of characters"
            );
        }
        Ok(Self {
            network: model.network(),
            symbols: model.symbols,
            search,
            language_model,
        })
    }

    fn correct(&self, text: &str) -> Option<String> {
        let source = Source::new(text, &self.symbols);
        let fusion = self.language_model.as_ref().map(|model| Fusion {
            model,
            source: &source,
        });
        let found = self.search.run(&self.network, &source.tokens, fusion);
        Some(source.write(found.first()?))
    }
}

impl Corrector for Translation {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let (level, mut edits) = (self.symbols.level, Vec::new());
        for sentence in sentences(text) {
            // The network has never seen anything longer, and would lose its place.
            for pieces in level.cut(sentence.slice(text)).chunks(level.longest()) {
                let span = pieces[0].cover(pieces[pieces.len() - 1]);
                let span = span.shifted(sentence.start);
                let Some(corrected) = self.correct(span.slice(text)) else {
                    continue;
                };
                let found = difference::edits(span.slice(text), &corrected).into_iter();
                edits.extend(
                    found.map(|edit| Edit::new(edit.span.shifted(span.start), edit.replacement)),
                );
            }
        }
        edits
    }
}
