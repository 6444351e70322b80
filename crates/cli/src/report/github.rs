//! Workflow commands that GitHub Actions shows as annotations.

use crate::finding::Finding;
use crate::input::Input;
use crate::terminal::visible;

pub fn render(input: &Input, finding: &Finding) -> String {
    let (start, end) = (finding.position, finding.end_position);
    let mut properties = Vec::new();
    if let Input::File(path) = input {
        // GitHub looks the name up in the repository, where none starts with "./".
        let path = path.strip_prefix(".").unwrap_or(path);
        properties.push(format!("file={}", escape_property(&path.to_string_lossy())));
    }
    properties.push(format!("line={},endLine={}", start.line, end.line));
    // GitHub takes columns only within one line, and counts the last one in.
    if start.line == end.line {
        properties.push(format!("col={},endColumn={}", start.column, end.column - 1));
    }
    properties.push(format!("title={}", escape_property(&finding.category)));

    let mut message = escape(&finding.message);
    if let Some(advice) = finding.advice() {
        message = format!("{message}%0A{}", escape(&advice));
    }
    format!("::warning {}::{message}\n", properties.join(","))
}

fn escape(text: &str) -> String {
    visible(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_annotation_has_the_place_and_the_fix() {
        let finding = Finding::example("She go", "go", &["goes"]);
        assert_eq!(
            render(&Input::File("./a.txt".into()), &finding),
            "::warning file=a.txt,line=1,endLine=1,col=5,endColumn=6,title=agreement\
             ::Check this.%0Afix: \"goes\"\n"
        );
    }

    #[test]
    fn names_and_fixes_cannot_start_another_command() {
        let finding = Finding::example("a\nb", "a\nb", &["5%\r\n::error::\x1b"]);
        assert_eq!(
            render(&Input::File("a,b\n::c".into()), &finding),
            "::warning file=a%2Cb%0A%3A%3Ac,line=1,endLine=2,title=agreement\
             ::Check this.%0Afix: \"5%25%0D%0A::error::\\u{1b}\"\n"
        );
    }
}
