//! A sentence as tagged words.

use emend_text::{Span, TokenKind, straighten, tokens};

use crate::lexicon::Lexicon;
use crate::tagger::Tagger;

pub struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
}

/// A word, a number or a mark.
pub struct Word<'a> {
    pub text: &'a str,
    /// In lower case, with straight apostrophes.
    pub lower: String,
    pub tag: &'a str,
    pub kind: TokenKind,
    pub span: Span,
    /// The first word of the sentence.
    pub is_first: bool,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, tagger: &'a Tagger, lexicon: &Lexicon) -> Self {
        let tokens = tokens(text);
        let tags = tagger.tag(tokens.iter().map(|token| token.span.slice(text)), lexicon);
        let first = tokens
            .iter()
            .position(|token| token.kind != TokenKind::Punctuation);
        let words = tokens
            .iter()
            .zip(tags)
            .enumerate()
            .map(|(index, (token, tag))| Word {
                text: token.span.slice(text),
                lower: straighten(token.span.slice(text)).to_lowercase(),
                tag,
                kind: token.kind,
                span: token.span,
                is_first: Some(index) == first,
            });
        Self {
            text,
            words: words.collect(),
        }
    }
}

impl Word<'_> {
    pub fn is_capitalized(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn has_inner_capital(&self) -> bool {
        self.text.chars().skip(1).any(char::is_uppercase)
    }

    pub fn is_pronoun_i(&self) -> bool {
        self.lower == "i" || self.lower.starts_with("i'")
    }

    /// Whether the word would be in lower case in the middle of a sentence.
    pub fn is_plain(&self, lexicon: &Lexicon) -> bool {
        let only_opens = || {
            self.is_first && !self.tag.starts_with("NNP") && lexicon.words.is_ordinary(&self.lower)
        };
        !self.has_inner_capital() && (!self.is_capitalized() || only_opens())
    }
}
