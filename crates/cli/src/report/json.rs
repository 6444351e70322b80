//! One line of JSON for each file.

use serde::Serialize;

use crate::finding::Finding;
use crate::terminal::is_command;

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    suggestions: &'a [Finding],
}

pub fn render(path: &str, suggestions: &[Finding]) -> String {
    let json = serde_json::to_string(&Record { path, suggestions })
        .expect("strings and numbers always serialise");
    // serde_json escapes only the control characters below the space. The others can only be
    // inside strings, where an escape means the same.
    let mut line = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if is_command(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_are_the_documented_ones() {
        let expected = concat!(
            r#"{"path":"a.txt","suggestions":[{"start":4,"end":6,"line":1,"column":5,"#,
            r#""original":"go","replacements":["goes"],"category":"agreement","#,
            r#""message":"Check this.","confidence":0.97}]}"#,
            "\n"
        );
        assert_eq!(
            render("a.txt", &[Finding::example("She go", "go", &["goes"])]),
            expected
        );
    }

    #[test]
    fn every_control_character_is_escaped() {
        let expected = r#"{"path":"\u001b\u007f\u009b\u202e","suggestions":[]}"#;
        assert_eq!(render("\x1b\x7f\u{9b}\u{202e}", &[]).trim_end(), expected);
    }
}
