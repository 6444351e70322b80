//! The output of `emend fix --diff`.

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use crate::terminal::{is_command, visible_prose};

/// A diff for `patch -p0`, or nothing if the texts are the same.
pub fn unified(name: &str, old: &str, new: &str) -> String {
    // For `patch` only LF ends a line, whereas `similar` would also cut at a lone CR.
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let mut output = String::new();
    for hunk in diff.unified_diff().iter_hunks() {
        if output.is_empty() {
            output = format!("--- {0}\n+++ {0}\n", quoted(name));
        }
        output += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            output += &format!("{}{}", change.tag(), change.value());
            if !output.ends_with('\n') {
                output += "\n\\ No newline at end of file\n";
            }
        }
    }
    output
}

/// The name in C's notation, as `diff` and `patch` have it, if it would be misread otherwise.
fn quoted(name: &str) -> String {
    if name.contains(|c| is_command(c) || c == ' ' || c == '"') {
        let escape = |byte: u8| match byte {
            b'"' | b'\\' => format!("\\{}", char::from(byte)),
            b' '..=b'~' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"{}\"", name.bytes().map(escape).collect::<String>())
    } else {
        name.to_owned()
    }
}

/// A diff to read, not to apply: coloured, and with control characters spelt out.
pub fn for_terminal(diff: &str) -> String {
    let show = |(index, line): (usize, &str)| {
        let style = match line.chars().next() {
            _ if index < 2 => Style::new().bold(),
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", visible_prose(line))
    };
    diff.lines().enumerate().map(show).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_endings_are_kept_and_a_missing_one_is_marked() {
        assert_eq!(
            unified("a.txt", "a\rb\r\nc\r\nd", "a\rb\r\nC\r\nd"),
            "--- a.txt\n+++ a.txt\n@@ -1,3 +1,3 @@\n a\rb\r\n-c\r\n+C\r\n d\n\
             \\ No newline at end of file\n"
        );
    }

    #[test]
    fn odd_names_are_quoted() {
        assert_eq!(quoted("café.txt"), "café.txt");
        assert_eq!(quoted("my \"a\"\n.txt"), r#""my \"a\"\012.txt""#);
    }

    #[test]
    fn a_terminal_gets_no_control_character_from_the_text() {
        let shown = for_terminal(&unified("a.txt", "\x1b[2J a\r\n", "\x1b[2J b\r\n"));
        let plain = anstream::adapter::strip_str(&shown).to_string();
        assert!(plain.ends_with("-\\u{1b}[2J a\n+\\u{1b}[2J b\n"), "{plain}");
    }
}
