//! A sentence as tokens, and the way from its corrections to tokens and back.

use emend_network::translator::Token;
use emend_text::Span;

use crate::difference;
use crate::spacing::{self, Piece};
use crate::symbols::{Level, RESERVED, Symbols};

pub struct Source<'a> {
    pub text: &'a str,
    /// With [`Token::END`], as every sequence here.
    pub tokens: Vec<Token>,
    symbols: &'a Symbols,
    spans: Vec<Span>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, symbols: &'a Symbols) -> Self {
        let mut source = Self {
            text,
            tokens: Vec::new(),
            symbols,
            spans: symbols.level.cut(text),
        };
        source.tokens = source.encode_pieces(text, &source.spans);
        source
    }

    /// The tokens of a correction of this sentence.
    pub fn encode(&self, target: &str) -> Vec<Token> {
        self.encode_pieces(target, &self.symbols.level.cut(target))
    }

    fn encode_pieces(&self, text: &str, spans: &[Span]) -> Vec<Token> {
        let token = |span: &Span| {
            let piece = span.slice(text);
            let symbol = self.symbols.symbol(piece);
            let find = || (self.spans.iter()).position(|own| own.slice(self.text) == piece);
            let origin = (symbol < RESERVED).then(find).flatten();
            Token {
                symbol,
                origin: origin.map(|position| position as u32),
            }
        };
        spans.iter().map(token).chain([Token::END]).collect()
    }

    pub fn text_of(&self, token: Token) -> &'a str {
        match token.origin {
            Some(position) => self.spans[position as usize].slice(self.text),
            None => self.symbols.text(token.symbol),
        }
    }

    /// A correction as text. What it keeps of the source stays as it was typed.
    pub fn write(&self, target: &[Token]) -> String {
        let (source, target) = (without_end(&self.tokens), without_end(target));
        let piece = |&token: &Token| Piece {
            text: self.text_of(token),
            place: None,
        };
        let mut pieces: Vec<_> = target.iter().map(piece).collect();
        for (from, to) in difference::kept(source, target) {
            pieces[to] = Piece {
                text: self.spans[from].slice(self.text),
                place: Some(self.spans[from]),
            };
        }
        // One word in the place of another takes over its spaces, which may hold a line break.
        for [old, new] in difference::changes(source, target) {
            if let ([span], [piece]) = (&self.spans[old], &mut pieces[new]) {
                let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
                piece.place =
                    Some(*span).filter(|_| is_word(span.slice(self.text)) && is_word(piece.text));
            }
        }
        match self.symbols.level {
            Level::Word => spacing::join(&pieces, self.text),
            Level::Character => pieces.iter().map(|piece| piece.text).collect(),
        }
    }
}

fn without_end(tokens: &[Token]) -> &[Token] {
    tokens.strip_suffix(&[Token::END]).unwrap_or(tokens)
}

/// Whether a search can put the token in a text, which it cannot with "some unknown word".
pub fn is_writable(token: Token) -> bool {
    token == Token::END || token.symbol >= RESERVED || token.origin.is_some()
}
