//! Decides whether an edit of plain text leaves the markup around it as it was.
//!
//! Markup depends on its neighbours: `*a *` is no emphasis, `\it` and `\item` differ, and a line
//! that comes to start with `-` is a list. The rules here are strict enough for every syntax.

use emend_text::{Edit, Span};

/// `piece` is the run of plain text that holds the edit. `ends_word` says whether a reader sees
/// white space after it.
pub fn hold(source: &str, piece: Span, edit: &Edit, ends_word: bool) -> bool {
    let (old, new) = (edit.span.slice(source), edit.replacement.as_str());
    if !old.chars().chain(new.chars()).all(is_plain) {
        return false;
    }
    let (before, after) = (&source[..edit.span.start], &source[edit.span.end..]);
    let first_two = |middle: &str| {
        let mut characters = middle.chars().chain(after.chars());
        (characters.next(), characters.next())
    };
    let last = |middle: &str| middle.chars().next_back().or(before.chars().next_back());

    // Spaces between an edit and markup do not shield it: `# ` still depends on what follows.
    let text_before = source[piece.start..edit.span.start].trim_end();
    let start_holds = text_before.ends_with(is_plain)
        || opening(first_two(old)) == opening(first_two(new))
        || before.ends_with(' ')
            && edit.span.start > piece.start
            && new.starts_with(char::is_alphabetic);

    let (old_last, new_last) = (Kind::of(last(old)), Kind::of(last(new)));
    let end_holds = source[edit.span.end..piece.end].starts_with(is_plain)
        || old_last == new_last
        || ends_word && old_last.ends_a_word() && new_last.ends_a_word();

    let (previous, next) = (last(""), first_two("").0);
    start_holds && end_holds && !combine(previous, first_two(new).0) && !combine(last(new), next)
}

/// No syntax gives these a meaning in the middle of a line, as long as they stand alone.
fn is_plain(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(
            character,
            ' ' | '\u{a0}' | ',' | '.' | ';' | '?' | '-' | '\'' | '’'
        )
        || matches!(character, '\u{300}'..='\u{36f}')
}

/// Dashes, ellipses and quotes are written as doubled marks, and a list item as a number and a dot.
fn combine(left: Option<char>, right: Option<char>) -> bool {
    match (left, right) {
        (Some('0'..='9'), Some('.')) | (Some('-'), Some('?')) => true,
        (Some(mark @ ('-' | '.' | '\'' | ',')), _) => right == Some(mark),
        _ => false,
    }
}

/// What markup can tell about the character beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Letter,
    Other(char),
}

impl Kind {
    fn of(character: Option<char>) -> Self {
        match character {
            Some(letter) if letter.is_alphabetic() => Self::Letter,
            Some(other) if !other.is_whitespace() => Self::Other(other),
            _ => Self::Blank,
        }
    }

    fn ends_a_word(self) -> bool {
        matches!(
            self,
            Self::Letter | Self::Other(',' | '.' | ';' | '?' | '\'' | '’' | '0'..='9')
        )
    }
}

/// A comma or a stop before white space ends markup just as the white space would.
fn opening((first, second): (Option<char>, Option<char>)) -> Kind {
    match (first, Kind::of(second)) {
        (Some(',' | '.' | '?'), Kind::Blank) => Kind::Blank,
        _ => Kind::of(first),
    }
}
