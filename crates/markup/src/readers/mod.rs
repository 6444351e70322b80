//! One reader for each syntax. A reader goes through the source once, and tells the builder what
//! it finds. Where it cannot tell whether something is prose, it leaves it out.

#[cfg(feature = "all-syntaxes")]
mod commit;
mod elements;
#[cfg(feature = "all-syntaxes")]
mod html;
#[cfg(feature = "all-syntaxes")]
mod latex;
#[cfg(feature = "markdown")]
mod markdown;
mod templates;
#[cfg(feature = "all-syntaxes")]
mod typst;

use emend_text::{Span, sentences};

use crate::builder::Builder;
use crate::{MarkupError, Role, Syntax};

pub fn read(syntax: Syntax, builder: &mut Builder) -> Result<(), MarkupError> {
    match syntax {
        Syntax::Plain => read_plain(builder),
        #[cfg(feature = "markdown")]
        Syntax::Markdown => markdown::read(builder)?,
        #[cfg(feature = "all-syntaxes")]
        Syntax::Html => html::read(builder),
        #[cfg(feature = "all-syntaxes")]
        Syntax::Latex => latex::read(builder)?,
        #[cfg(feature = "all-syntaxes")]
        Syntax::Typst => typst::read(builder)?,
        #[cfg(feature = "all-syntaxes")]
        Syntax::GitCommit => commit::read(builder),
        #[cfg(not(feature = "all-syntaxes"))]
        _ => return Err(MarkupError::Unsupported(syntax)),
    }
    Ok(())
}

fn read_plain(builder: &mut Builder) {
    for sentence in sentences(builder.source()) {
        builder.start_block(Role::Paragraph);
        builder.text(sentence);
    }
}

/// The span of a parser's range, which counts from `start`.
fn span_from(start: usize, range: std::ops::Range<usize>) -> Span {
    Span::new(range.start, range.end).shifted(start)
}
