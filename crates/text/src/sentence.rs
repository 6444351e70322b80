use crate::{Span, Token, TokenKind, is_line_break, tokens};

/// A full stop after one of these does not end a sentence.
const ABBREVIATIONS: &[&str] = &[
    "al", "approx", "apr", "aug", "ave", "ca", "capt", "cf", "ch", "co", "col", "corp", "dec",
    "dept", "dr", "eq", "est", "feb", "fig", "ft", "gen", "gov", "inc", "jan", "jr", "lt", "ltd",
    "mr", "mrs", "ms", "mt", "nov", "oct", "pp", "prof", "rep", "rev", "sen", "sept", "sgt", "sr",
    "st", "vol", "vs",
];

/// A line shorter than this many characters was ended on purpose, not by wrapping.
const NARROWEST_WRAP: usize = 40;

/// The sentences of a plain text, without the white space around them.
///
/// A line break ends a sentence, unless the line is hard-wrapped.
pub fn sentences(text: &str) -> Vec<Span> {
    let tokens = tokens(text);
    let mut found = Vec::new();
    let mut first = 0;
    let mut line_start = 0;
    for next in 1..=tokens.len() {
        let (before, after) = (&tokens[first..next], &tokens[next..]);
        let end = tokens[next - 1].span.end;
        let ends = after.first().is_none_or(|following| {
            let gap = &text[end..following.span.start];
            let mut ends = !gap.is_empty() && ends_with_stop(text, before, following);
            if gap.contains(is_line_break) {
                ends |= !is_hard_wrap(&text[line_start..end], gap, &text[following.span.start..]);
                line_start = following.span.start;
            }
            ends
        });
        if ends {
            found.push(Span::new(tokens[first].span.start, end));
            first = next;
        }
    }
    found
}

fn ends_with_stop(text: &str, sentence: &[Token], following: &Token) -> bool {
    let closes = |token: &&Token| {
        matches!(
            token.span.slice(text),
            ")" | "]" | "\"" | "'" | "”" | "’" | "»"
        )
    };
    let closers = sentence.iter().rev().take(3).take_while(closes).count();
    let Some((stop, words)) = sentence[..sentence.len() - closers].split_last() else {
        return false;
    };
    let next = following.span.slice(text);
    let goes_on = next.starts_with(char::is_lowercase);
    match stop.span.slice(text) {
        "." => words.last().is_some_and(|last| {
            let word = last.span.slice(text);
            let is_list_number = words.len() == 1 && last.kind == TokenKind::Number;
            let is_initial = word.len() == 1 && word != "I" && last.kind == TokenKind::Word;
            let is_dotted = last.kind == TokenKind::Opaque && word.len() <= 5 && word.contains('.');
            let is_abbreviation = ABBREVIATIONS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(word))
                || (word.eq_ignore_ascii_case("no") && following.kind == TokenKind::Number)
                || (word == "etc" && goes_on);
            !(is_list_number
                || is_initial
                || is_dotted
                || is_abbreviation
                || (closers > 0 && goes_on))
        }),
        mark if mark.starts_with(['!', '?']) => !(goes_on && closers > 0),
        mark => mark.starts_with(['.', '…']) && next.starts_with(char::is_uppercase),
    }
}

/// Whether the break between `line` and `rest` is there only because the line was full.
fn is_hard_wrap(line: &str, gap: &str, rest: &str) -> bool {
    let breaks = gap.matches(is_line_break).count() - gap.matches("\r\n").count();
    let after_marker = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let starts_item = rest.starts_with(['-', '*', '•', '>', '#', '|', '+'])
        || after_marker.starts_with(". ")
        || after_marker.starts_with(") ");
    let width = line.chars().count();
    // A capital after the break may start a name or a new thought; only a full line says which.
    let reads_on = rest.starts_with(char::is_lowercase) || (60..=100).contains(&width);
    breaks == 1 && width >= NARROWEST_WRAP && reads_on && !starts_item && !line.ends_with(':')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bar marks each place where a sentence ends and another starts.
    fn check(marked: &str) {
        let text = marked.replace('|', "");
        let found: Vec<_> = sentences(&text)
            .into_iter()
            .map(|span| span.slice(&text))
            .collect();
        assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
    }

    #[test]
    fn stops_end_sentences() {
        check("It rained.| we left!| Did you?| \"No.\"| Well... maybe.");
        check("\"Why?\" she asked.| So did I.| Fine");
    }

    #[test]
    fn abbreviations_do_not() {
        check(
            "Dr. J. Smith lives in the U.S. with cats, dogs, etc. and birds.| 1. Buy No. 5, e.g. today.",
        );
    }

    #[test]
    fn a_line_break_ends_a_sentence_unless_the_line_is_wrapped() {
        check("Hi Sam,|\r\nthanks for the notes|\n\nBest wishes");
        check("This line is long enough to have been wrapped by an\r\neditor, so it goes on.");
        check("This line is long enough to have been wrapped as well|\n- but a list follows");
    }
}
