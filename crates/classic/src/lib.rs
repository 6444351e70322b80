//! Correctors that are not neural, after Zesch and Haase (2012).
//!
//! A [`System`] is any of them, made from [`SystemSettings`] and [`Resources`]:
//!
//! - a [`Baseline`] always picks one word of a [`ConfusionSet`];
//! - a [`Classifier`] picks one by its context, as an [`Analyser`] tags and chunks it;
//! - [`Statistical`] picks what an n-gram [`LanguageModel`] finds likeliest;
//! - [`Cohesion`] respells a noun that [`WordNet`] relates to nothing around it.
//!
//! Whatever is trained can be [`Stored`]. The crate reads and writes no files.
//!
//! ```
//! use emend_classic::{LanguageModel, NgramSettings, Statistical, StatisticalSettings, sentences};
//! use emend_text::{Corrector, apply};
//!
//! let prose = "It depends on luck. We live in town. ".repeat(100);
//! let model = LanguageModel::from_sentences(&NgramSettings::default(), &sentences(&prose))?;
//! let corrector = Statistical::new(StatisticalSettings::default(), model)?;
//!
//! let text = "It depends in luck.";
//! assert_eq!(apply(text, &corrector.edits(text))?, "It depends on luck.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod baseline;
mod change;
mod classifier;
mod cohesion;
mod confusion;
mod error;
mod ngram;
mod sentence;
mod spelling;
mod statistical;
mod store;
mod system;
mod vocabulary;

pub use analysis::{Accuracy, Analyser, Analysis, Chunk, Treebank};
pub use baseline::{Baseline, BaselineSettings};
pub use change::Proposal;
pub use classifier::{Classifier, ClassifierSettings, Feature, Gaps, Learner, Target, Thresholds};
pub use cohesion::{Cohesion, CohesionSettings, WordNet};
pub use confusion::{ConfusionSet, ErrorKind, Words};
pub use error::Error;
pub use ngram::{LanguageModel, NgramSettings, State, WordId};
pub use sentence::sentences;
pub use statistical::{Alternatives, Statistical, StatisticalSettings};
pub use store::Stored;
pub use system::{Resources, System, SystemSettings};
