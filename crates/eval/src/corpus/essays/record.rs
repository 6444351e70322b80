use emend_text::Span;
use serde::Deserialize;

use super::Mark;
use crate::lines::from_json;

pub(super) struct Essay {
    pub text: String,
    /// For each annotator: by start, insertions first, then outer marks before inner ones.
    pub annotations: Vec<Vec<Mark>>,
}

#[derive(Deserialize)]
struct Record {
    text: String,
    edits: Vec<(usize, Vec<RecordedEdit>)>,
}

#[derive(Deserialize)]
#[serde(expecting = "an edit as [start, end, correction] or [start, end, correction, type]")]
struct RecordedEdit(
    usize,
    usize,
    Option<String>,
    #[serde(default)] Option<String>,
);

pub(super) fn parse(line: &str) -> Result<Essay, String> {
    let Record { text, edits } = from_json(line)?;
    let bytes: Vec<_> = text
        .char_indices()
        .map(|(byte, _)| byte)
        .chain([text.len()])
        .collect();
    let mark = |RecordedEdit(start, end, correction, kind)| {
        if start > end {
            return Err(format!("the edit {start}..{end} ends before it starts"));
        }
        let length = bytes.len() - 1;
        if end > length {
            return Err(format!(
                "the edit {start}..{end} runs past the essay's {length} characters"
            ));
        }
        Ok(Mark {
            span: Span::new(bytes[start], bytes[end]),
            correction,
            kind,
        })
    };
    let mut annotations = Vec::new();
    for (_annotator, edits) in edits {
        let mut marks = edits.into_iter().map(mark).collect::<Result<Vec<_>, _>>()?;
        marks.sort_by_key(|Mark { span, .. }| {
            (span.start, !span.is_empty(), std::cmp::Reverse(span.end))
        });
        annotations.push(marks);
    }
    if annotations.is_empty() {
        annotations.push(Vec::new());
    }
    Ok(Essay { text, annotations })
}
