//! Sentences whose errors are marked in place, as in `She {go|goes} to {|the} bank.`

use std::path::Path;

use anyhow::{Context, Result};

use crate::files;
use crate::pairs::Pair;

/// Stretches of a sentence, each as written and as corrected.
pub struct Marked(Vec<[String; 2]>);

impl Marked {
    fn parse(line: &str) -> Option<Self> {
        let mut pieces = line.split('{');
        let plain = |text: &str| (!text.contains('}')).then(|| [text.into(), text.into()]);
        let mut stretches = vec![plain(pieces.next()?)?];
        for piece in pieces {
            let (error, rest) = piece.split_once('}')?;
            let (wrong, right) = error.split_once('|')?;
            (!right.contains('|')).then_some(())?;
            stretches.extend([[wrong.into(), right.into()], plain(rest)?]);
        }
        Some(Self(stretches))
    }

    /// The pair whose source has those of the errors for which `keep` says so.
    pub fn with_errors(&self, mut keep: impl FnMut() -> bool) -> Pair {
        let source = self
            .0
            .iter()
            .map(|[wrong, right]| match wrong != right && keep() {
                true => wrong.as_str(),
                false => right,
            });
        Pair {
            source: join(source),
            target: join(self.0.iter().map(|[_, right]| right.as_str())),
        }
    }
}

/// An empty stretch leaves no space of its own behind.
fn join<'a>(stretches: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut follows_empty) = (String::new(), false);
    for stretch in stretches {
        if follows_empty && stretch.starts_with([' ', ',', '.', '?', '!', ';', ':']) {
            text.truncate(text.trim_end().len());
        }
        text += stretch;
        follows_empty = stretch.is_empty();
    }
    text.trim().to_owned()
}

pub fn read(path: &Path) -> Result<Vec<Marked>> {
    let text = files::read_text(path)?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(|(number, line)| {
            Marked::parse(line).with_context(|| {
                format!(
                    "{}, line {number}: an error must be written {{wrong|right}}",
                    path.display()
                )
            })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_are_spaced_as_typed() {
        let marked = Marked::parse("{So|} she {go|goes} to {|the} bank{|,} too {much|}.").unwrap();
        let Pair { source, target } = marked.with_errors(|| true);
        assert_eq!(source, "So she go to bank too much.");
        assert_eq!(target, "she goes to the bank, too.");
        assert_eq!(marked.with_errors(|| false).source, target);
    }

    #[test]
    fn broken_marks_are_refused() {
        for line in ["a {b", "a b}", "a {b} c", "a {b|c|d}", "{a{b|c}|d}"] {
            assert!(Marked::parse(line).is_none(), "{line}");
        }
    }
}
