//! A Git commit message, as Git hands it to an editor.

use emend_text::Span;

use crate::Role;
use crate::builder::Builder;

/// `git commit --verbose` puts the diff below this line.
const SCISSORS: &str = "------------------------ >8 ------------------------";

/// Git writes these subjects itself, and finds commits by them.
const GENERATED_SUBJECTS: [&str; 5] = ["Merge ", "Revert \"", "fixup! ", "squash! ", "amend! "];

/// A line with fewer bytes was ended on purpose, not by wrapping.
const NARROWEST_WRAP: usize = 40;

pub fn read(builder: &mut Builder) {
    let (body, mut start) = builder.body_with_line_feeds();
    let (mut has_subject, mut in_fence) = (false, false);
    for whole_line in body.split_inclusive('\n') {
        let line = whole_line.trim_end();
        let (span, end) = (
            Span::new(start, start + line.len()),
            start + whole_line.len(),
        );
        start = end;

        let is_fence = line.starts_with("```");
        in_fence ^= is_fence;
        if line.ends_with(SCISSORS) || line.starts_with("diff --git ") {
            break;
        } else if line.starts_with('#') {
            builder.comment(span);
        } else if line.is_empty() {
            if !builder.at_block_start() {
                builder.start_block(Role::Paragraph);
            }
        } else if !has_subject {
            has_subject = true;
            read_subject(builder, span);
        } else if in_fence
            || is_fence
            || line.starts_with(['\t', '>'])
            || line.starts_with("    ")
            || is_trailer(line)
        {
            builder.start_block(Role::Continuation);
        } else {
            read_body_line(builder, Span::new(span.start, end));
        }
    }
}

fn read_subject(builder: &mut Builder, span: Span) {
    let line = span.slice(builder.source());
    if GENERATED_SUBJECTS
        .iter()
        .any(|start| line.starts_with(start))
    {
        return;
    }
    // What comes before the colon in "fix(parser): …" or "docs: …" is a name.
    let summary = match line.split_once(": ") {
        Some((area, summary)) if !area.contains(' ') => summary,
        _ => line,
    };
    builder.start_block(Role::Label);
    builder.text(Span::new(span.end - summary.len(), span.end));
    builder.start_block(Role::Paragraph);
}

/// `span` takes in the line break.
fn read_body_line(builder: &mut Builder, span: Span) {
    let line = span.slice(builder.source());
    let item = match line.trim_start().split_once(' ') {
        Some((marker, item)) if is_list_marker(marker) => Some(item),
        _ => None,
    };
    if item.is_some() {
        builder.start_block(Role::Label);
    }
    builder.text(Span::new(span.end - item.unwrap_or(line).len(), span.end));
    if line.trim_end().len() < NARROWEST_WRAP {
        builder.start_block(Role::Continuation);
    }
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']);
    matches!(word, "-" | "*" | "+") || number.is_some_and(|number| number.parse::<u8>().is_ok())
}

/// As in "Signed-off-by: …" or "Fixes: …". A wrapped line may start with "this: ", which is not.
fn is_trailer(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, _)| {
        key.starts_with(|c: char| c.is_ascii_uppercase())
            && key.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
    })
}
