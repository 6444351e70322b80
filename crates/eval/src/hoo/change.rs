//! From an edit of any width to the words that it changes.

use emend_text::{Edit, Span, Step, align, straighten, tokens};

use super::{Operation, WordClass};

/// In lower case. An insertion's span is empty and lies at the start of the next token.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub span: Span,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// The tokens that an edit touches, before and after it.
pub(super) struct Rewrite {
    /// Those of `old`, then an empty one where the next token starts.
    spans: Vec<Span>,
    old: Vec<String>,
    new: Vec<String>,
}

impl Rewrite {
    pub fn new(text: &str, Edit { span, replacement }: &Edit) -> Self {
        let is_solid = |c: char| !c.is_whitespace();
        let start = text[..span.start].trim_end_matches(is_solid).len();
        let rest = text[span.end..].trim_start_matches(is_solid);
        let end = text.len() - rest.len();
        let old = &text[start..end];
        let new = [&text[start..span.start], replacement, &text[span.end..end]].concat();
        let next = Span::at(text.len() - rest.trim_start().len());
        let spans = tokens(old)
            .into_iter()
            .map(|token| token.span.shifted(start));
        Self {
            spans: spans.chain([next]).collect(),
            old: words(old),
            new: words(&new),
        }
    }

    /// All of it as one change, or `None` if it changes only case or spacing.
    pub fn whole(&self) -> Option<Change> {
        let is_same = |(old, new): &(&String, &String)| old == new;
        let start = self.old.iter().zip(&self.new).take_while(is_same).count();
        let (old, new) = (&self.old[start..], &self.new[start..]);
        let same_end = old
            .iter()
            .rev()
            .zip(new.iter().rev())
            .take_while(is_same)
            .count();
        (old != new).then(|| self.change(start, old.len() - same_end, &new[..new.len() - same_end]))
    }

    /// Each word that is replaced, added or removed, as a change of its own.
    pub fn word_by_word(&self) -> Vec<Change> {
        let [old, new] = [&self.old, &self.new]
            .map(|words| words.iter().map(String::as_str).collect::<Vec<_>>());
        // A determiner is never paired with a noun while it can go alone.
        let cost = |a: &str, b: &str| {
            let is_alike = WordClass::ALL
                .iter()
                .all(|class| class.holds(a) == class.holds(b));
            if is_alike { 1.0 } else { 1.9 }
        };
        let change = |step| match step {
            Step::Pair { source, target } if old[source] != new[target] => {
                Some(self.change(source, 1, &self.new[target..=target]))
            }
            Step::Delete { source } => Some(self.change(source, 1, &[])),
            Step::Insert { before, target } => {
                Some(self.change(before, 0, &self.new[target..=target]))
            }
            _ => None,
        };
        align(&old, &new, cost)
            .into_iter()
            .filter_map(change)
            .collect()
    }

    fn change(&self, first: usize, count: usize, added: &[String]) -> Change {
        let removed = first..first + count;
        let start = Span::at(self.spans[first].start);
        Change {
            span: self.spans[removed.clone()]
                .iter()
                .copied()
                .fold(start, Span::cover),
            removed: self.old[removed].to_vec(),
            added: added.to_vec(),
        }
    }
}

impl Change {
    pub fn operation(&self) -> Operation {
        if self.removed.is_empty() {
            Operation::Missing
        } else if self.added.is_empty() {
            Operation::Unnecessary
        } else {
            Operation::Replaced
        }
    }

    pub fn is_within(&self, class: WordClass) -> bool {
        self.removed
            .iter()
            .chain(&self.added)
            .all(|word| class.holds(word))
    }
}

fn words(text: &str) -> Vec<String> {
    let tokens = tokens(text).into_iter();
    tokens
        .map(|token| straighten(token.span.slice(text)).to_lowercase())
        .collect()
}
