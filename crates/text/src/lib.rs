//! Text as ranges over one string.
//!
//! [`sentences`] and [`tokens`] cut a text into [`Span`]s without copying or normalising it, so
//! that whatever is found in them can be pointed at in the original. An [`Edit`] changes one
//! span, [`apply`] carries edits out, and a [`Corrector`] is any system that proposes them.
//!
//! ```
//! use emend_text::{Edit, apply, tokens};
//!
//! let text = "She go home.";
//! let verb = tokens(text)[1].span;
//! assert_eq!(apply(text, &[Edit::new(verb, "goes")]).unwrap(), "She goes home.");
//! ```

mod align;
mod case;
mod edit;
mod sentence;
mod span;
mod token;

pub use align::{Step, align};
pub use case::{Case, capitalize};
pub use edit::{Corrector, Edit, EditError, apply};
pub use sentence::sentences;
pub use span::Span;
pub use token::{Token, TokenKind, is_line_break, straighten, tokens};
