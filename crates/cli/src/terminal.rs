//! Prints for people. Texts and file names come from anywhere, and must not drive the terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Whether a terminal would obey the character, or reorder the line around it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with such characters spelt out, as `\n` or `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Like [`visible`], for a line of prose, where a tab is only white space.
pub fn visible_prose(text: &str) -> String {
    visible(&text.replace('\t', "    "))
}

/// Like [`visible`], for a whole text, whose tabs and line breaks stay.
pub fn visible_lines(text: &str) -> String {
    let show = |line: &str| line.split('\t').map(visible).collect::<Vec<_>>().join("\t") + "\n";
    text.lines().map(show).collect()
}

/// Prints to standard output, without the styles unless that is a terminal.
pub fn print_styled(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

pub fn note(message: &str) {
    print_to_stderr(&visible(message));
}

pub fn warn(name: &str, message: &str) {
    note(&format!("warning: {name}: {message}"));
}

pub fn error(error: &anyhow::Error) {
    print_to_stderr(&format!(
        "{ERROR}error{ERROR:#}: {}",
        visible(&format!("{error:#}"))
    ));
}

fn print_to_stderr(line: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{line}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_keeps_its_layout_but_gives_no_commands() {
        let shown = visible_lines("a\tb\r\n\x1b[2J\rc");
        assert_eq!(shown, "a\tb\n\\u{1b}[2J\\rc\n");
    }
}
