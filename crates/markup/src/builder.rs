//! Collects what a reader finds. Whatever the reader does not mention is markup.

use std::mem;

use emend_text::{Span, is_line_break};

use crate::muting::Muting;
use crate::prose::{Piece, Prose, Role, STAND_IN};

pub struct Builder<'a> {
    source: &'a str,
    prose: Prose,
    block: Block,
    muting: Muting<'a>,
}

/// A block that is still being read. Its pieces count from its own start.
#[derive(Default)]
pub struct Block {
    text: String,
    pieces: Vec<Piece>,
    role: Role,
    has_words: bool,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            prose: Prose::default(),
            block: Block::default(),
            muting: Muting::new(source),
        }
    }

    pub fn source(&self) -> &'a str {
        self.source
    }

    /// The source without its byte-order mark, and where that starts.
    pub fn body(&self) -> (&'a str, usize) {
        let body = self.source.strip_prefix('\u{feff}').unwrap_or(self.source);
        (body, self.source.len() - body.len())
    }

    /// The body with a line feed for each lone carriage return, so every offset still holds. It is
    /// for readers that know no other end of a line.
    #[cfg(feature = "markdown")]
    pub fn body_with_line_feeds(&self) -> (String, usize) {
        let (body, start) = self.body();
        let lines: Vec<_> = body
            .split("\r\n")
            .map(|line| line.replace('\r', "\n"))
            .collect();
        (lines.join("\r\n"), start)
    }

    /// Text that reads as it is written, except that any run of white space is one space.
    pub fn text(&mut self, span: Span) {
        let is_blank = |c| c == ' ' || c == '\t' || is_line_break(c);
        let mut start = span.start;
        while start < span.end {
            let rest = &self.source[start..span.end];
            let blank = rest.starts_with(is_blank);
            let length = rest.find(|c| is_blank(c) != blank).unwrap_or(rest.len());
            let run = Span::new(start, start + length);
            if blank {
                self.space(run);
            } else {
                self.block.has_words |= run.slice(self.source).contains(char::is_alphabetic);
                self.push(run, run.slice(self.source), true);
            }
            start = run.end;
        }
    }

    /// Anything that parts two words.
    pub fn space(&mut self, span: Span) {
        if !self.block.text.is_empty() && !self.block.text.ends_with(' ') {
            self.push(span, " ", span.slice(self.source) == " ");
        }
    }

    /// An escape or an entity, which reads as `meaning`.
    pub fn symbol(&mut self, span: Span, meaning: &str) {
        if meaning.trim().is_empty() {
            self.space(span);
        } else {
            self.push(span, meaning, false);
        }
    }

    /// Code, maths or anything else that has a word's place in its sentence.
    pub fn stand_in(&mut self, span: Span) {
        self.push(span, STAND_IN, false);
    }

    /// A comment, with its delimiters. It may switch checking off or on.
    pub fn comment(&mut self, span: Span) {
        self.muting.obey(span);
    }

    /// Prose that must stay as it is, because something depends on its spelling.
    pub fn mute(&mut self, span: Span) {
        self.muting.add(span);
    }

    /// Ends the block in hand, and says what the next one is.
    pub fn start_block(&mut self, role: Role) {
        let finished = mem::take(&mut self.block);
        self.keep(finished);
        self.block.role = role;
    }

    /// Whether nothing has been read since the block was started.
    pub fn at_block_start(&self) -> bool {
        self.block.text.is_empty()
    }

    /// Sets the block in hand aside, so that a footnote does not cut its sentence in two.
    /// `bracket` is the offset of the one that opens the note.
    pub fn interrupt(&mut self, bracket: usize) -> Block {
        // A suggestion that reached over the note could overlap one inside it.
        self.mute(Span::new(bracket, bracket + 1));
        let interrupted = mem::take(&mut self.block);
        self.block.role = Role::Label;
        interrupted
    }

    /// Ends the block in hand, and goes on with one that was set aside.
    pub fn resume(&mut self, interrupted: Block) {
        let finished = mem::replace(&mut self.block, interrupted);
        self.keep(finished);
    }

    pub fn finish(mut self) -> Prose {
        self.start_block(Role::Paragraph);
        self.prose.muted = self.muting.finish();
        self.prose
    }

    fn push(&mut self, source: Span, text: &str, verbatim: bool) {
        let prose = Span::new(0, text.len()).shifted(self.block.text.len());
        self.block.text += text;
        match self.block.pieces.last_mut() {
            Some(last) if verbatim && last.verbatim && last.source.end == source.start => {
                last.prose.end = prose.end;
                last.source.end = source.end;
            }
            _ => self.block.pieces.push(Piece {
                prose,
                source,
                verbatim,
            }),
        }
    }

    fn keep(&mut self, block: Block) {
        let is_off = |first: &Piece| self.muting.is_off_since(first.source.start);
        if !block.has_words || block.pieces.first().is_some_and(is_off) {
            return;
        }
        let prose = &mut self.prose;
        if !prose.text.is_empty() {
            prose.text += "\n\n";
        }
        let start = prose.text.len();
        prose.text += &block.text;
        let span = Span::new(start, prose.text.len());
        prose.blocks.push((span, block.role));
        prose.pieces.extend(block.pieces.iter().map(|piece| Piece {
            prose: piece.prose.shifted(start),
            ..*piece
        }));
    }
}
