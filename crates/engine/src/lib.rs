//! Emend's grammar checker: text in, suggestions out.
//!
//! A [`Checker`] is loaded once from a model folder. [`Checker::check`] gives [`Suggestion`]s for
//! a text under some [`Options`], and [`fix`] applies any of them. The crate reads no files and
//! opens no connections.
//!
//! ```
//! use emend_engine::{Checker, Options, fix};
//!
//! # std::env::set_current_dir("../..")?;
//! let folder = std::path::Path::new("models/en");
//! let checker = Checker::load(|name| std::fs::read(folder.join(name)).map(Into::into))?;
//!
//! let text = "My brother work in a bank.";
//! let suggestions = checker.check(text, &Options::default())?;
//! assert_eq!(fix(text, &suggestions)?, "My brother works in a bank.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod checker;
mod decode;
mod difference;
mod draft;
mod explain;
mod guards;
mod markup;
mod options;
mod preferences;
mod slips;
mod spelling;
#[doc(hidden)]
pub mod steps;
mod suggestion;
mod words;

pub use checker::Checker;
pub use emend_markup::{MarkupError, Syntax};
pub use emend_model::LoadError;
pub use emend_text::{EditError, Span};
pub use markup::Document;
pub use options::{Dialect, Options, Sensitivity, UnknownName};
pub use steps::check::{CheckError, MAX_TEXT_BYTES};
pub use suggestion::{Category, Suggestion, fix};
