//! A text as the correctors see it.

use emend_text::{Case, Span, TokenKind, straighten, tokens};

use crate::Chunk;

/// The sentences of any prose, as training takes them.
pub fn sentences(prose: &str) -> Vec<&str> {
    emend_text::sentences(prose)
        .into_iter()
        .map(|span| span.slice(prose))
        .collect()
}

/// In lower case, with straight apostrophes.
pub(crate) fn fold(word: &str) -> String {
    straighten(word).to_lowercase()
}

pub(crate) fn folded_words(sentence: &str) -> impl Iterator<Item = String> {
    tokens(sentence)
        .into_iter()
        .map(|token| fold(token.span.slice(sentence)))
}

pub(crate) struct Sentence<'a> {
    /// What the words' spans point into, which may hold other sentences too.
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
}

/// A word, a number or a mark.
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub folded: String,
    pub span: Span,
    pub kind: TokenKind,
    /// Only punctuation comes before it.
    pub is_first: bool,
    /// Empty until an analyser has been over the sentence.
    pub tag: &'a str,
    pub chunk: Chunk,
}

impl<'a> Sentence<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        emend_text::sentences(text)
            .into_iter()
            .map(|span| Self::within(text, span))
    }

    pub fn new(text: &'a str) -> Self {
        Self::within(text, Span::new(0, text.len()))
    }

    fn within(text: &'a str, sentence: Span) -> Self {
        let tokens = tokens(sentence.slice(text));
        let first = tokens
            .iter()
            .position(|token| token.kind != TokenKind::Punctuation);
        let words = tokens.iter().enumerate().map(|(index, token)| {
            let span = token.span.shifted(sentence.start);
            Word {
                text: span.slice(text),
                folded: fold(span.slice(text)),
                span,
                kind: token.kind,
                is_first: Some(index) == first,
                tag: "",
                chunk: Chunk::Outside,
            }
        });
        Self {
            text,
            words: words.collect(),
        }
    }

    /// Leaves alone the "A" of "vitamin A" and the "of" of "state-of-the-art".
    pub fn may_change(&self, at: usize) -> bool {
        const JOINERS: [char; 4] = ['-', '‐', '‑', '/'];
        let word = &self.words[at];
        let is_joined = self.text[..word.span.start].ends_with(JOINERS)
            || self.text[word.span.end..].starts_with(JOINERS);
        let case = Case::of(word.text);
        let is_plain = case == Case::Lower || (word.is_first && case == Case::Capitalized);
        word.kind == TokenKind::Word && is_plain && !is_joined
    }

    pub fn may_insert_before(&self, at: usize) -> bool {
        self.words.get(at).is_some_and(|word| {
            let is_apart =
                word.is_first || self.text[..word.span.start].ends_with(char::is_whitespace);
            is_apart && matches!(word.kind, TokenKind::Word | TokenKind::Number)
        })
    }
}
