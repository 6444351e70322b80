//! Trains the translator, and runs it on the CPU with an n-gram model.

mod edit_weights;
mod model;
mod risk;
mod settings;
#[cfg(test)]
mod tests;
mod training;

use std::path::Path;

use anyhow::{Result, ensure};
use emend_classic::{LanguageModel, State, WordId};
use emend_text::{Corrector, Edit};
use emend_translation::{Fluency, Level, Search, Translation};
pub use settings::Settings;
pub use training::train;

pub struct CpuTranslation(Translation<Ngrams>);

impl CpuTranslation {
    pub fn load(
        folder: &Path,
        search: Search,
        language_model: Option<LanguageModel>,
    ) -> Result<Self> {
        let model = model::read(folder)?;
        search.check(language_model.is_some())?;
        if let Some(language_model) = &language_model {
            let has_spaces = language_model.id(" ") != WordId::UNKNOWN;
            ensure!(
                has_spaces == (model.symbols.level == Level::Character),
                "the translator and its language model must both be of words, or of characters"
            );
        }
        Ok(Self(Translation {
            network: model::network(&model),
            symbols: model.symbols,
            search,
            fluency: Ngrams(language_model),
        }))
    }
}

impl Corrector for CpuTranslation {
    fn edits(&self, text: &str) -> Vec<Edit> {
        on_cpu(self.0.edits(text))
    }
}

/// Waits for work that only a GPU could delay or fail.
fn on_cpu<T, E: std::fmt::Debug>(work: impl Future<Output = Result<T, E>>) -> T {
    futures_lite::future::block_on(work).expect("the CPU does not fail")
}

struct Ngrams(Option<LanguageModel>);

impl Fluency for Ngrams {
    type Context = Option<State>;

    fn start(&self) -> Option<State> {
        self.0.as_ref().map(LanguageModel::start)
    }

    fn advance(&self, context: Option<State>, token: Option<&str>) -> (f32, Option<State>) {
        let (Some(model), Some(context)) = (&self.0, context) else {
            return (0.0, None);
        };
        let word = token.map_or(WordId::END, |token| model.id(token));
        let (score, context) = model.advance(context, word);
        (score, Some(context))
    }
}
