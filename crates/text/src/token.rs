use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    /// Latin letters, perhaps with apostrophes: "don't" is one word, "well-known" is two.
    Word,
    /// Starts with a digit: "3.5", "21st", "10km".
    Number,
    Punctuation,
    /// Not English prose: an address, a path, code, a mention, a symbol or another script.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

const OPENERS: &[char] = &['(', '[', '"', '\'', '“', '‘', '«'];
const CLOSERS: &[char] = &[
    ')', ']', '"', '\'', '”', '’', '»', '.', ',', ';', ':', '!', '?', '…',
];
const DASHES: &[char] = &['-', '‐', '‑', '–', '—', '/'];

/// No English word comes near this many bytes.
const LONGEST_WORD: usize = 48;

/// Cuts a text into tokens. Only white space and byte-order marks lie between them.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut chunks = chunks(text);
    while let Some(mut chunk) = chunks.next() {
        // Inline code is one token, however many spaces it holds.
        if opens_inline_code(chunk.slice(text)) {
            let mut ahead = chunks.clone();
            let closing = ahead
                .by_ref()
                .take(LONGEST_INLINE_CODE)
                .find(|c| c.slice(text).contains('`'));
            if let Some(closing) = closing {
                chunk = chunk.cover(closing);
                chunks = ahead;
            }
        }
        push_chunk(text, chunk, &mut found);
    }
    found
}

/// In words. The bound keeps a stray backtick from hiding a page, and the search linear.
const LONGEST_INLINE_CODE: usize = 16;

fn opens_inline_code(chunk: &str) -> bool {
    chunk
        .trim_start_matches(OPENERS)
        .strip_prefix('`')
        .is_some_and(|rest| !rest.contains('`'))
}

/// The runs of characters between white space.
fn chunks(text: &str) -> impl Iterator<Item = Span> + Clone {
    let base = text.as_ptr().addr();
    text.split(|c: char| c.is_whitespace() || c == '\u{feff}')
        .filter(|chunk| !chunk.is_empty())
        .map(move |chunk| Span::new(0, chunk.len()).shifted(chunk.as_ptr().addr() - base))
}

fn push_chunk(text: &str, chunk: Span, found: &mut Vec<Token>) {
    let whole = chunk.slice(text);
    let unopened = whole.trim_start_matches(OPENERS);
    let start = chunk.end - unopened.len();
    let core = Span::new(start, start + unopened.trim_end_matches(CLOSERS).len());
    if is_code_like(core.slice(text)) {
        push_segments(text, Span::new(chunk.start, core.start), found);
        found.push(Token {
            span: core,
            kind: TokenKind::Opaque,
        });
        push_segments(text, Span::new(core.end, chunk.end), found);
    } else {
        push_segments(text, chunk, found);
    }
}

fn is_code_like(core: &str) -> bool {
    let marks = [
        '@', '#', '_', '\\', '`', '=', '<', '>', '{', '}', '|', '~', '^', '*',
    ];
    let is_path = core.contains('/')
        && (core.starts_with('/')
            || core.ends_with('/')
            || core.contains('.')
            || core.matches('/').count() > 1);
    let is_flag_or_variable = core
        .strip_prefix(['-', '$', '.', '%', ':', '&'])
        .is_some_and(|rest| {
            rest.trim_start_matches('-')
                .starts_with(char::is_alphabetic)
        });
    let is_call = core.contains('(') && !core.ends_with("(s") && !core.contains(char::is_uppercase);
    core.contains(marks) || core.contains("::") || is_path || is_flag_or_variable || is_call
}

fn push_segments(text: &str, within: Span, found: &mut Vec<Token>) {
    let first = found.len();
    for (offset, segment) in within.slice(text).split_word_bound_indices() {
        let span = Span::new(0, segment.len()).shifted(within.start + offset);
        let kind = kind_of(segment);
        // "..." and "--" are one mark each, and a run of symbols or ideographs is one thing.
        let extends = |last: &Token| match kind {
            TokenKind::Opaque => last.kind == kind,
            _ => {
                matches!(segment, "." | "-" | "!" | "?")
                    && last.span.slice(text).starts_with(segment)
            }
        };
        match found[first..].last_mut().filter(|last| extends(last)) {
            Some(last) => last.span.end = span.end,
            None => found.push(Token { span, kind }),
        }
    }
}

fn kind_of(segment: &str) -> TokenKind {
    let is_mark = |c| OPENERS.contains(&c) || CLOSERS.contains(&c) || DASHES.contains(&c);
    let continues_word = |c| is_latin_letter(c) || matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}');
    if segment.starts_with(|c: char| c.is_ascii_digit()) {
        TokenKind::Number
    } else if segment.chars().all(is_mark) {
        TokenKind::Punctuation
    } else if segment.len() <= LONGEST_WORD
        && segment.starts_with(is_latin_letter)
        && segment.chars().all(continues_word)
    {
        TokenKind::Word
    } else {
        TokenKind::Opaque
    }
}

fn is_latin_letter(c: char) -> bool {
    c.is_alphabetic() && matches!(c, '\0'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
}

pub fn is_line_break(c: char) -> bool {
    matches!(
        c,
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

/// Replaces curly quotes and apostrophes by straight ones, so that both styles read the same.
pub fn straighten(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace(['‘', '’'], "'").replace(['“', '”'], "\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tokens are written apart, and opaque ones in angle brackets.
    fn check(text: &str, expected: &str) {
        let shown = tokens(text).into_iter().map(|token| match token.kind {
            TokenKind::Opaque => format!("<{}>", token.span.slice(text)),
            _ => token.span.slice(text).to_owned(),
        });
        assert_eq!(shown.collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn contractions_stay_whole_and_hyphens_split() {
        check(
            "\u{feff}It’s well-known, isn't it...",
            "It’s well - known , isn't it ...",
        );
        check("the dogs' 3.5 cafe\u{301}s", "the dogs ' 3.5 cafe\u{301}s");
    }

    #[test]
    fn what_is_not_prose_is_opaque() {
        check(
            "(see https://a.example/b?c=1).",
            "( see <https://a.example/b?c=1> ) .",
        );
        check(
            "Ask @sam, or a@b.example #now",
            "Ask <@sam> , or <a@b.example> <#now>",
        );
        check(
            "Edit src/main.rs or my_file and/or x2",
            "Edit <src/main.rs> or <my_file> and / or <x2>",
        );
        check(
            "Run `git are teh` with --force.",
            "Run <`git are teh`> with <--force> .",
        );
        check("Good👍🏽 привет 你好", "Good <👍🏽> <привет> <你好>");
    }
}
