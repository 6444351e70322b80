//! Precision and recall for each category.

use std::collections::BTreeMap;

use emend_engine::{Category, Checker};
use emend_eval::Detokenised;
use emend_eval::m2::Annotation;

use super::outcome::{Outcomes, matches};

#[derive(Default)]
struct Share {
    part: usize,
    whole: usize,
}

impl Share {
    fn count(&mut self, is_part: bool) {
        self.part += usize::from(is_part);
        self.whole += 1;
    }

    fn columns(&self) -> String {
        format!(
            "{:>12}{:>10}",
            self.whole,
            100 * self.part / self.whole.max(1)
        )
    }
}

/// The errors are each sentence's first annotator's, sorted by the engine's own rules.
pub fn table(checker: &Checker, outcomes: &Outcomes) -> String {
    let mut rows = BTreeMap::<Category, [Share; 2]>::new();
    for (suggestion, is_right) in outcomes.verdicts() {
        rows.entry(suggestion.category).or_default()[0].count(is_right);
    }
    for checked in outcomes.sentences() {
        let corrected = checked.corrected(&checked.suggestions);
        for edit in checked
            .gold
            .annotations
            .iter()
            .take(1)
            .flat_map(|first| &first.edits)
        {
            let mut alone = checked.gold.clone();
            alone.annotations = vec![Annotation {
                annotator: 0,
                edits: vec![edit.clone()],
            }];
            let [before, after] = [&alone.tokens, &alone.corrected(0).unwrap_or_default()]
                .map(|tokens| Detokenised::new(tokens));
            let category = checker.categorize(before.text(), after.text());
            rows.entry(category).or_default()[1].count(matches(&corrected, &alone));
        }
    }
    let head = format!(
        "{:16}{:>12}{:>10}{:>12}{:>10}\n",
        "", "Suggestions", "Precision", "Errors", "Recall"
    );
    let rows = rows.iter().map(|(category, [suggestions, errors])| {
        format!(
            "{category:16}{}{}\n",
            suggestions.columns(),
            errors.columns()
        )
    });
    head + &rows.collect::<String>()
}
