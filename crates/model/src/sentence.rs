use std::borrow::Cow;

use emend_text::{Span, Token, TokenKind, straighten, tokens};

/// A sentence and its tokens.
#[derive(Clone, Debug)]
pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            tokens: tokens(text),
        }
    }

    /// Token `index` as it was written.
    pub fn written(&self, index: usize) -> &'a str {
        self.tokens[index].span.slice(self.text)
    }

    /// Token `index` with straight quotes, as the lexicon and the network know it.
    pub fn word(&self, index: usize) -> Cow<'a, str> {
        straighten(self.written(index))
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| token.kind == TokenKind::Word)
    }

    /// The white space ahead of token `index`. It is empty at both ends of the sentence.
    pub fn gap(&self, index: usize) -> Span {
        let end = index
            .checked_sub(1)
            .map(|previous| self.tokens[previous].span.end);
        let start = self.tokens.get(index).map(|token| token.span.start);
        Span::new(end.or(start).unwrap_or(0), start.or(end).unwrap_or(0))
    }

    /// Whether only opening quotes, brackets or bullets come before token `index`.
    pub fn is_initial(&self, index: usize) -> bool {
        self.tokens[..index]
            .iter()
            .all(|token| token.kind == TokenKind::Punctuation)
    }
}
