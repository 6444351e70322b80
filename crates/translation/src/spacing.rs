//! Puts back the spaces that a model of words never sees.

use emend_text::{Span, straighten};

pub struct Piece<'a> {
    pub text: &'a str,
    /// Where it, or the one word that it replaces, stands in the source.
    pub place: Option<Span>,
}

pub fn join(pieces: &[Piece], source: &str) -> String {
    let mut text = String::new();
    let (mut last, mut clings_right, mut is_quoting) = (None::<Span>, true, false);
    for piece in pieces {
        let mark = straighten(piece.text);
        let clings = match (&*mark, piece.place) {
            ("," | "." | ";" | ":" | "!" | "?" | ")" | "]" | "%", _) => [true, false],
            ("(" | "[" | "$" | "£" | "€", _) => [false, true],
            ("\"" | "'" | "-" | "–" | "—" | "/", Some(span)) => [
                source[..span.start].ends_with(|c: char| !c.is_whitespace()),
                source[span.end..].starts_with(|c: char| !c.is_whitespace()),
            ],
            ("\"", None) => [is_quoting, !is_quoting],
            ("'", None) => [true, false],
            ("-" | "/", None) => [true, true],
            _ => [false, false],
        };
        let as_typed = last
            .zip(piece.place)
            .map(|(last, span)| &source[last.end..span.start])
            .filter(|between| between.trim().is_empty());
        text += as_typed.unwrap_or(if clings_right || clings[0] { "" } else { " " });
        text += piece.text;
        (last, clings_right) = (piece.place, clings[1]);
        is_quoting ^= mark == "\"";
    }
    text
}
