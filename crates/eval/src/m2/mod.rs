//! The M2 format, and the MaxMatch metric that goes with it.
//!
//! [`parse`] reads a corpus into [`Sentence`]s, and [`score`] compares corrections with them.

mod lattice;
mod max_match;
mod read;
mod score;
mod sentence;

pub use read::parse;
pub use score::{Score, score};
pub use sentence::{Annotation, GoldEdit, Sentence};
