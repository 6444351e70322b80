//! The prose in a marked-up document, and the way back.
//!
//! [`Prose::read`] takes the markup out of a document in some [`Syntax`]. What is left is plain
//! text with one paragraph to a line, in which [`STAND_IN`] takes the place of code and maths.
//! [`Prose::to_source`] turns an edit of that text into edits of the document, or refuses it.
//!
//! ```
//! use emend_markup::{Prose, Syntax};
//! use emend_text::{Edit, Span, apply};
//!
//! let source = "> She *go*\n> to `/home`.";
//! let prose = Prose::read(source, Syntax::Markdown)?;
//! assert_eq!(prose.text(), "She go to `x`.");
//!
//! let edits = prose.to_source(source, &Edit::new(Span::new(4, 6), "goes")).unwrap();
//! assert_eq!(apply(source, &edits)?, "> She *goes*\n> to `/home`.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The builder serves every reader, whichever of them are compiled.
#![cfg_attr(not(feature = "all-syntaxes"), allow(dead_code))]

mod builder;
mod muting;
mod placement;
mod prose;
mod readers;
mod seams;
mod syntax;

pub use prose::{Prose, Role, STAND_IN};
pub use syntax::{Syntax, UnknownSyntax};

/// A parser's tree may take 150 times the memory of its source.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// How deep quotes, lists, groups and the like may lie inside one another.
pub const MAX_NESTING: usize = 100;

/// Why a document could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarkupError {
    #[error("too large: the limit for markup is {} MiB", MAX_SOURCE_BYTES >> 20)]
    TooLarge,
    #[error("nested too deeply: the limit is {MAX_NESTING} levels")]
    TooDeep,
    #[error("this build of Emend cannot read {0}")]
    Unsupported(Syntax),
}
