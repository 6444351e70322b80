//! The formats of `emend check`.

mod excerpt;
mod github;
mod json;
mod text;

use crate::args::Format;
use crate::finding::Finding;
use crate::input::Input;

/// Everything to print about one input.
pub fn render(format: Format, input: &Input, source: &str, findings: &[Finding]) -> String {
    let name = input.name();
    match format {
        Format::Text => findings
            .iter()
            .map(|finding| text::render(&name, source, finding))
            .collect(),
        Format::Json => json::render(&name, findings),
        Format::Github => findings
            .iter()
            .map(|finding| github::render(input, finding))
            .collect(),
    }
}
