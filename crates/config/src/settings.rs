use emend_engine::{Category, Dialect, Options, Sensitivity, Suggestion};
use serde::Deserialize;

/// What one source has to say about checking: flags, a project's file, or an editor.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub dialect: Option<Dialect>,
    pub sensitivity: Option<Sensitivity>,
    pub words: Vec<String>,
    pub disable: Vec<Category>,
}

impl Settings {
    /// Takes from `fallback` the choices that are not made here. Lists add up.
    #[must_use]
    pub fn or(&self, fallback: &Self) -> Self {
        Self {
            dialect: self.dialect.or(fallback.dialect),
            sensitivity: self.sensitivity.or(fallback.sensitivity),
            words: [&self.words[..], &fallback.words].concat(),
            disable: [&self.disable[..], &fallback.disable].concat(),
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.dialect = self.dialect.unwrap_or_default();
        options.sensitivity = self.sensitivity.unwrap_or_default();
        options.words.clone_from(&self.words);
        options
    }

    pub fn allows(&self, suggestion: &Suggestion) -> bool {
        !self.disable.contains(&suggestion.category)
    }
}
