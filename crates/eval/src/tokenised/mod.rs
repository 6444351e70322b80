//! From a corpus's tokens to typed text, and back.

mod convention;
mod join;
mod split;

use std::ops::Range;

use emend_text::{Edit, Span, apply};

pub(crate) use convention::Convention;

/// A tokenised sentence as a person would type it, with the way back to its tokens.
#[derive(Clone, Debug)]
pub struct Detokenised {
    text: String,
    tokens: Vec<String>,
    /// Where each token is in `text`.
    spans: Vec<Span>,
    convention: Convention,
}

impl Detokenised {
    /// Joins tokens, guessing from them alone how their corpus is tokenised.
    pub fn new(tokens: &[impl AsRef<str>]) -> Self {
        Self::with_convention(tokens, Convention::of(tokens))
    }

    pub(crate) fn with_convention(tokens: &[impl AsRef<str>], convention: Convention) -> Self {
        let tokens: Vec<_> = tokens
            .iter()
            .map(|token| token.as_ref().to_owned())
            .collect();
        let (text, spans) = join::join(&tokens, convention);
        Self {
            text,
            tokens,
            spans,
            convention,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a range of tokens is in [`text`](Self::text). An empty one lies before its token.
    pub(crate) fn span(&self, tokens: Range<usize>) -> Span {
        let start = self
            .spans
            .get(tokens.start)
            .map_or(self.text.len(), |first| first.start);
        Span::new(
            start,
            self.spans[tokens].last().map_or(start, |last| last.end),
        )
    }

    /// The tokens of [`text`](Self::text) after `edits`.
    ///
    /// Tokens that the edits leave as they were stay exactly so, even inside an edit's span and
    /// however oddly the corpus cut them. The rest is cut as the corpus would have cut it.
    ///
    /// # Panics
    /// If [`apply`] refuses the edits.
    pub fn retokenise(&self, edits: &[Edit]) -> Vec<String> {
        let edited = apply(&self.text, edits).expect("edits are sorted and made for this text");
        let fresh = split::split(&edited, self.convention);
        let moved = self.moved_spans(edits);

        let mut tokens = Vec::new();
        let push_fresh = |tokens: &mut Vec<String>, gap: Span| {
            for span in fresh
                .iter()
                .filter(|span| span.overlaps(gap) && !gap.is_empty())
            {
                let span = Span::new(span.start.max(gap.start), span.end.min(gap.end));
                tokens.push(self.convention.escape(&edited, span).to_owned());
            }
        };
        let mut done = 0;
        for (index, span) in moved.iter().enumerate() {
            let Some(span) = *span else { continue };
            // A cut stands if the splitter agrees with it or the corpus already had it there.
            let stands = |offset: usize, boundary: usize| {
                !fresh.iter().any(|token| token.overlaps(Span::at(offset)))
                    || self.is_old_cut(boundary, &moved, &edited, offset)
            };
            if stands(span.start, index) && stands(span.end, index + 1) {
                push_fresh(&mut tokens, Span::new(done, span.start));
                tokens.push(self.tokens[index].clone());
                done = span.end;
            }
        }
        push_fresh(&mut tokens, Span::new(done, edited.len()));
        tokens
    }

    /// Where each token is after the edits, if its characters come through them.
    fn moved_spans(&self, edits: &[Edit]) -> Vec<Option<Span>> {
        let changes: Vec<_> = edits.iter().filter_map(|edit| self.narrow(edit)).collect();
        let moved = |span: &Span| {
            let mut start = span.start;
            for (change, new_length) in &changes {
                if change.overlaps(*span) {
                    return None;
                }
                if change.end <= span.start {
                    start = start + new_length - change.len();
                }
            }
            Some(Span::new(start, start + span.len()))
        };
        self.spans.iter().map(moved).collect()
    }

    /// The part of an edit's span that it really changes, and the length of what goes there.
    fn narrow(&self, edit: &Edit) -> Option<(Span, usize)> {
        let (old, new) = (
            edit.span.slice(&self.text).as_bytes(),
            edit.replacement.as_bytes(),
        );
        if old == new {
            return None;
        }
        let around = |offset| {
            self.spans
                .iter()
                .find(|span| span.overlaps(Span::at(offset)))
        };

        // Only whole tokens are shed: "an apple" shares a first letter with "apple" by chance.
        let same_start = std::iter::zip(old, new).take_while(|(a, b)| a == b).count();
        let start = edit.span.start + same_start;
        let start = around(start).map_or(start, |token| token.start.max(edit.span.start));
        let (old, new) = (
            &old[start - edit.span.start..],
            &new[start - edit.span.start..],
        );

        let ends = std::iter::zip(old.iter().rev(), new.iter().rev());
        let end = edit.span.end - ends.take_while(|(a, b)| a == b).count();
        let end = around(end).map_or(end, |token| token.end.min(edit.span.end));
        Some((Span::new(start, end), new.len() - (edit.span.end - end)))
    }

    /// Whether the cut ahead of token `index`, now at `offset`, still parts the same things.
    fn is_old_cut(
        &self,
        index: usize,
        moved: &[Option<Span>],
        edited: &str,
        offset: usize,
    ) -> bool {
        let Some(&[left, right]) = index.checked_sub(1).and_then(|i| self.spans.get(i..i + 2))
        else {
            return false;
        };
        if left.end != right.start {
            return false;
        }
        if let (Some(left), Some(right)) = (moved[index - 1], moved[index]) {
            return left.end == right.start;
        }
        // One side changed. In "well - knwon" the hyphen is still a token beside the new word.
        let letters = |text: &str, offset| {
            let (before, after) = text.split_at(offset);
            [
                before.ends_with(char::is_alphanumeric),
                after.starts_with(char::is_alphanumeric),
            ]
        };
        let now = letters(edited, offset);
        now[0] != now[1] && now == letters(&self.text, left.end)
    }
}
