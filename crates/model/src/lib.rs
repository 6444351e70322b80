//! What training and checking must agree on.
//!
//! A [`Model`] is the content of a model folder: [`Weights`], a [`Vocabulary`] and a
//! [`Calibration`]. The vocabulary turns a [`Sentence`] into the network's [`Input`]. The network
//! answers in tags: [`Tags::between`] finds them for a training pair, and [`Change::edit`] turns
//! one back into an edit of the text.

mod architecture;
mod calibration;
mod change;
mod folder;
mod inflection;
mod lexicon;
mod loader;
mod runtime;
mod sentence;
mod subwords;
mod tags;
mod targets;
mod vocabulary;
mod weights;

pub use architecture::{Architecture, Origin, PROJECTIONS, Parameter, SUBWORD_TABLE};
pub use calibration::{Calibration, Thresholds};
pub use change::Change;
pub use folder::{FileEntry, LoadError, MANIFEST, Manifest, Model, checksum};
pub use inflection::{with_s, without_s};
pub use lexicon::{Dialects, Entry, Lexicon};
pub use loader::Loader;
pub use sentence::Sentence;
pub use subwords::Subwords;
pub use tags::{Operation, Tags};
pub use targets::{Targets, WordList};
pub use vocabulary::{Hint, Input, Vocabulary};
pub use weights::{Floats, Precision, Weights, read_floats, write_floats};
