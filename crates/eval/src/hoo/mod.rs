//! The scores of the HOO 2012 shared task, for determiners and prepositions.
//!
//! [`from_m2`] and [`from_fce`] pick those errors out of a corpus, and [`score`] runs a corrector
//! on it. Both sides' edits are first cut down to the words that they change, ignoring case, so it
//! does not matter how much of its surroundings an edit takes in.

mod change;
mod class;
mod gold;
mod score;

pub use class::{ErrorType, Operation, WordClass};
pub use gold::{GoldError, Sentence, from_fce, from_m2};
pub use score::{Counts, Scores, score};
