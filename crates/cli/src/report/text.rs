//! A finding as a compiler would show it: the line, an underline and the fix.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::excerpt::{Row, rows};
use crate::finding::Finding;
use crate::position::Position;
use crate::terminal::visible;

const PROBLEM: Style = AnsiColor::Yellow.on_default().bold();
const MESSAGE: Style = Style::new().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();
const FIX: Style = AnsiColor::Green.on_default();

pub fn render(name: &str, source: &str, finding: &Finding) -> String {
    let Position { line, column } = finding.position;
    let (name, category, message) = (visible(name), &finding.category, visible(&finding.message));
    let digits = finding.end_position.line.to_string().len();
    let margin = |label: &str, mark: &str| format!("{MARGIN}{label:>digits$}{mark}{MARGIN:#}");

    let mut lines = vec![
        format!("{PROBLEM}{category}{PROBLEM:#}: {MESSAGE}{message}{MESSAGE:#}"),
        format!("{} {name}:{line}:{column}", margin("", "-->")),
        margin("", " |"),
    ];
    for (number, row) in (line..).zip(rows(source, finding.start..finding.end)) {
        let Row {
            before,
            marked,
            after,
        } = row;
        let (indent, underline) = (
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1)),
        );
        lines.push(format!(
            "{} {before}{marked}{after}",
            margin(&number.to_string(), " |")
        ));
        lines.push(format!(
            "{} {indent}{PROBLEM}{underline}{PROBLEM:#}",
            margin("", " |")
        ));
    }
    if let Some(advice) = finding.advice() {
        lines.push(format!(
            "{} {FIX}{}{FIX:#}",
            margin("", " ="),
            visible(&advice)
        ));
    }
    lines.join("\n") + "\n\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(source: &str, original: &str, replacements: &[&str]) -> String {
        let styled = render(
            "a.txt",
            source,
            &Finding::example(source, original, replacements),
        );
        anstream::adapter::strip_str(&styled).to_string()
    }

    /// The rows of source and their underlines.
    fn excerpt(source: &str, original: &str) -> Vec<String> {
        plain(source, original, &[])
            .trim_end()
            .lines()
            .skip(3)
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn a_finding_shows_the_line_an_underline_and_the_fix() {
        let expected = r#"agreement: Check this.
 --> a.txt:2:5
  |
2 | She go home.
  |     ^^
  = fix: "goes" (or "went", "is going")

"#;
        let source = "Hello.\r\nShe go home.\r\nBye.";
        assert_eq!(plain(source, "go", &["goes", "went", "is going"]), expected);
    }

    #[test]
    fn the_underline_allows_for_tabs_and_wide_and_combining_characters() {
        let rows = excerpt("\u{feff}\t你好 👍🏽 e\u{301} go", "go");
        assert_eq!(rows[0], "1 |     你好 👍🏽 e\u{301} go");
        assert_eq!(rows[1], format!("  | {}^^", " ".repeat(4 + 5 + 3 + 2)));
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(
            excerpt("\x1b[2J go \u{202e}\x07", "go"),
            [r"1 | \u{1b}[2J go \u{202e}\u{7}", "  |           ^^"]
        );
    }

    #[test]
    fn a_finding_over_a_line_break_shows_both_lines() {
        let source = format!("{}in the\r\nthe end", "\n".repeat(8));
        assert_eq!(
            excerpt(&source, "the\r\nthe"),
            [" 9 | in the", "   |    ^^^", "10 | the end", "   | ^^^"]
        );
    }

    #[test]
    fn a_long_line_is_cut_to_a_window() {
        let (long, shown) = ("é".repeat(5000), "é".repeat(32));
        let rows = excerpt(&format!("{long}go{long}"), "go");
        assert_eq!(rows[0], format!("1 | ...{shown}go{shown}..."));
        assert_eq!(rows[1], format!("  | {}^^", " ".repeat(35)));
        assert_eq!(
            excerpt(&format!("go{long}"), "go")[0],
            format!("1 | go{}...", "é".repeat(67))
        );
    }
}
