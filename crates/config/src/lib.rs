//! A project's `emend.toml`, as the command line and the language server both read it.
//!
//! [`Config::parse`] gives the [`Settings`] and the exclusions in such a file, and [`add_word`]
//! extends its dictionary. Finding, reading and writing the file is left to the caller.

mod file;
mod settings;

pub use file::{Config, ConfigError, FILE_NAME, add_word};
pub use settings::Settings;
