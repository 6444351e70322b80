use emend_text::{Edit, Span};

use crate::builder::Builder;
use crate::muting::Muted;
use crate::{MAX_SOURCE_BYTES, MarkupError, Syntax, placement, readers};

/// The word that takes the place of code, maths and the like. No edit may touch it.
pub const STAND_IN: &str = "`x`";

/// What a reader sees of a document, as plain text.
#[derive(Debug, Default)]
pub struct Prose {
    pub(crate) text: String,
    /// In the order of `text`. A footnote comes before the paragraph that it interrupts.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) blocks: Vec<(Span, Role)>,
    pub(crate) muted: Muted,
}

/// A stretch of the prose, and where it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub prose: Span,
    pub source: Span,
    /// The two hold the same bytes, so that an edit of one is an edit of the other.
    pub verbatim: bool,
}

/// What a block of prose is in its document. Not all of them are made of whole sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Paragraph,
    /// Follows code or a line break, and may carry on the sentence before it.
    Continuation,
    /// A heading, a list item, a table cell or a caption.
    Label,
}

impl Prose {
    /// Time and memory grow in step with the size of `source`.
    pub fn read(source: &str, syntax: Syntax) -> Result<Self, MarkupError> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(MarkupError::TooLarge);
        }
        let mut builder = Builder::new(source);
        readers::read(syntax, &mut builder)?;
        Ok(builder.finish())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The block that holds the byte at `offset` of [`text`](Self::text).
    pub fn block_at(&self, offset: usize) -> Option<(Span, Role)> {
        let index = self.blocks.partition_point(|(span, _)| span.end <= offset);
        let block = self.blocks.get(index).copied();
        block.filter(|(span, _)| span.start <= offset)
    }

    /// Where a span of the prose stands in the source, with any markup that lies inside it.
    pub fn source_span(&self, span: Span) -> Option<Span> {
        let first = self.piece_at(span.start)?;
        let last = self.piece_at(span.end.checked_sub(1)?)?;
        let start = first
            .source_offset(span.start)
            .unwrap_or(first.source.start);
        let end = last.source_offset(span.end).unwrap_or(last.source.end);
        (start <= end).then_some(Span::new(start, end))
    }

    /// The smallest edits of `source` that make `edit` in its prose, in order.
    ///
    /// There are none if that would change markup or what it means, or if a comment has switched
    /// checking off there.
    ///
    /// # Panics
    /// If the prose was not read from `source`, or the edit was not made for the prose.
    pub fn to_source(&self, source: &str, edit: &Edit) -> Option<Vec<Edit>> {
        let edits = placement::place(self, source, edit)?;
        let allowed = !edits.iter().any(|edit| self.is_muted(edit.span));
        allowed.then_some(edits)
    }

    /// Whether a span of the source must be left alone, although it reads as prose.
    pub fn is_muted(&self, span: Span) -> bool {
        self.muted.touches(span)
    }

    pub(crate) fn piece_at(&self, offset: usize) -> Option<&Piece> {
        let index = self.pieces.partition_point(|p| p.prose.end <= offset);
        self.pieces.get(index).filter(|p| p.prose.start <= offset)
    }
}

impl Piece {
    pub fn source_offset(&self, prose_offset: usize) -> Option<usize> {
        let inside = (self.prose.start..=self.prose.end).contains(&prose_offset);
        (self.verbatim && inside).then(|| self.source.start + prose_offset - self.prose.start)
    }
}
