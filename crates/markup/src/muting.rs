//! The parts of a document in which nothing is suggested, and the comments that ask for them.

use std::mem::take;

use emend_text::Span;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// Sorted spans of the source that do not overlap.
#[derive(Debug, Default)]
pub struct Muted(Vec<Span>);

impl Muted {
    pub fn touches(&self, span: Span) -> bool {
        let index = self.0.partition_point(|muted| muted.end <= span.start);
        let next = self.0.get(index);
        next.is_some_and(|muted| muted.start < span.end || muted.start == span.start)
    }
}

pub struct Muting<'a> {
    source: &'a str,
    spans: Vec<Span>,
    off_since: Option<usize>,
    /// Where the comments are that mute their own line, and those that mute the next.
    for_own_line: Vec<usize>,
    for_next_line: Vec<usize>,
}

impl<'a> Muting<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            spans: Vec::new(),
            off_since: None,
            for_own_line: Vec::new(),
            for_next_line: Vec::new(),
        }
    }

    pub fn add(&mut self, span: Span) {
        self.spans.push(span);
    }

    /// Whether checking has been off from `offset` up to the last comment read.
    pub fn is_off_since(&self, offset: usize) -> bool {
        self.off_since.is_some_and(|since| since <= offset)
    }

    /// Acts on a comment whose first word is a directive. A reason may follow the word.
    pub fn obey(&mut self, comment: Span) {
        let text = comment.slice(self.source);
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        match words.next().unwrap_or_default().trim_end_matches('-') {
            "emend-disable" => self.off_since = self.off_since.or(Some(comment.start)),
            "emend-enable" => self.switch_on(comment.end),
            "emend-disable-line" => self.for_own_line.push(comment.start),
            "emend-disable-next-line" => self.for_next_line.push(comment.end),
            _ => {}
        }
    }

    pub fn finish(mut self) -> Muted {
        self.switch_on(self.source.len());
        for (offsets, skip) in [
            (take(&mut self.for_own_line), 0),
            (take(&mut self.for_next_line), 1),
        ] {
            self.mute_lines(&offsets, skip);
        }
        self.spans.sort_unstable();
        self.spans.dedup_by(|next, kept| {
            let joins = next.start <= kept.end;
            if joins {
                *kept = kept.cover(*next);
            }
            joins
        });
        Muted(self.spans)
    }

    fn switch_on(&mut self, offset: usize) {
        if let Some(since) = self.off_since.take() {
            self.add(Span::new(since, offset));
        }
    }

    /// Mutes the line that holds each offset, or the one `skip` lines later. Blank lines do not
    /// count, because formatters put one after a comment.
    fn mute_lines(&mut self, offsets: &[usize], skip: usize) {
        let mut line_end = None;
        for &offset in offsets {
            // Many comments on one long line must cost only one search.
            if line_end.is_some_and(|end| offset <= end) {
                continue;
            }
            let start = self.source[..offset]
                .rfind(LINE_BREAKS)
                .map_or(0, |at| at + 1);
            let mut line = self.line_from(start);
            line_end = Some(line.end);
            for _ in 0..skip {
                let rest = self.source[line.end..].trim_start();
                line = self.line_from(self.source.len() - rest.len());
            }
            // With the line break, so that nothing is added at the end of the line either.
            self.add(Span::new(line.start, line.end + 1));
        }
    }

    fn line_from(&self, start: usize) -> Span {
        let rest = &self.source[start..];
        Span::new(0, rest.find(LINE_BREAKS).unwrap_or(rest.len())).shifted(start)
    }
}
