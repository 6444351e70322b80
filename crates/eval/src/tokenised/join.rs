//! Decides where a person would put spaces between tokens.

use emend_text::Span;

use super::convention::{CLITICS, Convention, unescape};

/// The neighbours that a token touches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attach {
    Neither,
    Left,
    Right,
    Both,
}

/// The typed text, and the span of each token in it.
pub(super) fn join(tokens: &[String], convention: Convention) -> (String, Vec<Span>) {
    let tokens: Vec<_> = tokens.iter().map(String::as_str).collect();
    let mut joiner = Joiner {
        convention,
        in_double_quotes: false,
        in_single_quotes: false,
    };
    let mut text = String::new();
    let mut spans = Vec::new();
    let mut previous = Attach::Right;
    for (index, token) in tokens.iter().enumerate() {
        let attach = joiner.attach(&tokens[..index], token, &tokens[index + 1..]);
        if matches!(previous, Attach::Neither | Attach::Left)
            && matches!(attach, Attach::Neither | Attach::Right)
        {
            text.push(' ');
        }
        let start = text.len();
        text += unescape(token);
        spans.push(Span::new(start, text.len()));
        previous = attach;
    }
    (text, spans)
}

struct Joiner {
    convention: Convention,
    in_double_quotes: bool,
    in_single_quotes: bool,
}

impl Joiner {
    fn attach(&mut self, before: &[&str], token: &str, after: &[&str]) -> Attach {
        let previous = before.last().copied().unwrap_or("");
        let next = after.first().copied().unwrap_or("");
        let between_words =
            previous.ends_with(char::is_alphanumeric) && next.starts_with(char::is_alphanumeric);
        // The other half of a pair may be in another sentence.
        let cannot_open = next.is_empty() || is_closing(next);
        match token {
            "``" | "“" | "‘" | "`" => {
                self.in_double_quotes |= token == "``";
                self.in_single_quotes |= token == "`";
                Attach::Right
            }
            "\"" | "''" => {
                self.in_double_quotes = !self.in_double_quotes && !cannot_open;
                if self.in_double_quotes {
                    Attach::Right
                } else {
                    Attach::Left
                }
            }
            "'" => {
                let possessive = previous.ends_with('s') && !after.contains(&"'");
                self.in_single_quotes = !self.in_single_quotes && !cannot_open && !possessive;
                if self.in_single_quotes {
                    Attach::Right
                } else {
                    Attach::Left
                }
            }
            "-" if between_words && self.convention.splits_hyphens => Attach::Both,
            "/" if between_words => Attach::Both,
            "$" | "£" | "€" | "¥" | "#" if next.starts_with(char::is_numeric) => Attach::Right,
            _ if matches!(unescape(token), "(" | "[" | "{") => Attach::Right,
            _ if is_closing(token) || self.ends_a_word(previous, token) => Attach::Left,
            _ => Attach::Neither,
        }
    }

    fn ends_a_word(&self, previous: &str, token: &str) -> bool {
        let is = |known: &str, token: &str| known.eq_ignore_ascii_case(token);
        // spaCy also splits contractions that lack their apostrophe: "do nt", "i m".
        let bare_clitic = is("nt", token) && previous.ends_with(char::is_lowercase)
            || matches!(token, "m" | "ve") && is("i", previous)
            || token == "s" && ["it", "that", "what"].iter().any(|host| is(host, previous));
        bare_clitic
            || CLITICS.iter().any(|clitic| is(clitic, token))
            || self
                .convention
                .fused_words()
                .any(|(a, b)| is(a, previous) && is(b, token))
    }
}

fn is_closing(token: &str) -> bool {
    let token = unescape(token);
    matches!(token, "," | ";" | ":" | "%" | ")" | "]" | "}" | "”" | "’")
        || token.chars().all(|c| ".!?…".contains(c))
}
