use std::ops::Range;

use crate::Detokenised;
use crate::corpus::Pair;
use crate::tokenised::Convention;

/// A tokenised sentence, and what each annotator did to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub tokens: Vec<String>,
    /// In order of annotator. A sentence with no `A` line has one annotation, without edits.
    pub annotations: Vec<Annotation>,
    pub(super) convention: Convention,
}

/// One annotator's edits to one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub annotator: usize,
    /// In the order of the file.
    pub edits: Vec<GoldEdit>,
}

/// A change that an annotator asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoldEdit {
    /// The tokens to replace. Empty for an insertion.
    pub range: Range<usize>,
    /// The corpus's own name for the error.
    pub kind: String,
    /// Every accepted replacement, as tokens. There is at least one.
    pub corrections: Vec<Vec<String>>,
}

impl Sentence {
    /// The sentence as a person would type it.
    ///
    /// Prefer this to [`Detokenised::new`]: it knows how the whole corpus is tokenised.
    pub fn detokenised(&self) -> Detokenised {
        Detokenised::with_convention(&self.tokens, self.convention)
    }

    /// The sentence and each annotator's correction of it, both as typed.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let corrections = self
            .annotations
            .iter()
            .filter_map(|annotation| self.corrected(annotation.annotator));
        corrections.map(|target| Pair::typed(&self.tokens, &target, self.convention))
    }

    /// Whether every annotator left the sentence alone.
    pub fn is_clean(&self) -> bool {
        self.annotations
            .iter()
            .all(|annotation| annotation.edits.is_empty())
    }

    /// The tokens after an annotator's edits, taking the first of any alternatives.
    ///
    /// `None` if that annotator has no annotation here, or made edits that overlap.
    pub fn corrected(&self, annotator: usize) -> Option<Vec<String>> {
        let annotation = self.annotations.iter().find(|a| a.annotator == annotator)?;
        let mut edits: Vec<_> = annotation.edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));

        let mut corrected = Vec::new();
        let mut copied = 0;
        for edit in edits {
            corrected.extend_from_slice(self.tokens.get(copied..edit.range.start)?);
            corrected.extend_from_slice(edit.corrections.first()?);
            copied = edit.range.end;
        }
        corrected.extend_from_slice(self.tokens.get(copied..)?);
        Some(corrected)
    }
}
