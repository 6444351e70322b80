//! Corpus readers and metrics for grammatical error correction.
//!
//! - [`m2`] reads annotated corpora and scores corrections by MaxMatch.
//! - [`corpus`] reads M2, Lang-8, FCE, W&I and parallel text into pairs of typed sentences.
//! - [`hoo`] scores corrections of articles and prepositions.
//! - [`gleu()`] scores corrections against fluent rewrites.
//! - [`everyday`] reads and scores short texts that each have one error or none.
//!
//! Published corpora are tokenised, and a checker reads text as people type it. [`Detokenised`]
//! goes from the one to the other and back, so that nothing else needs to know.
//!
//! ```
//! use emend_eval::m2;
//! use emend_text::{Edit, Span};
//!
//! let gold = m2::parse("S He do n't care .\nA 1 2|||SVA|||does|||REQUIRED|||-NONE-|||0\n")?;
//! let typed = gold[0].detokenised();
//! assert_eq!(typed.text(), "He don't care.");
//!
//! let hypothesis = typed.retokenise(&[Edit::new(Span::new(3, 8), "doesn't")]).join(" ");
//! assert_eq!(m2::score(&[hypothesis], &gold)?.f_half(), 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod corpus;
mod error;
pub mod everyday;
mod gleu;
pub mod hoo;
mod lines;
pub mod m2;
mod tokenised;

pub use error::{LengthMismatch, ParseError};
pub use gleu::gleu;
pub use lines::lines;
pub use tokenised::Detokenised;

/// 1 if there is no whole: nothing was got wrong.
fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 {
        1.0
    } else {
        part as f64 / whole as f64
    }
}
