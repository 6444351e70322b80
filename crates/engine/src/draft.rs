//! A sentence through its rounds of correction, with each change kept as one of the original.

use emend_text::{Edit, Span, apply};

use crate::Suggestion;

/// One more reading follows the last of these, only to see whether it would undo anything.
const ROUNDS: usize = 3;

/// Two changes with fewer words than this between them may be two cures for one error, as in "the
/// dog bark". The less certain one waits a round, to see whether it is still needed.
const WORDS_APART: usize = 2;

/// Some 350 words with no end are a transcript or a list. Nearly every window on those gets a
/// change, so further rounds would cost several times what prose does, and it is read only once.
const RUN_ON_BYTES: usize = 2000;

pub struct Draft {
    original: String,
    /// Where `original` starts in the whole text.
    offset: usize,
    /// The part of `original` that may change, if this is a window on a longer sentence.
    owned: Option<Span>,
    /// Sorted, apart, and in `original`'s offsets.
    revisions: Vec<Suggestion>,
    /// Where the network went back on itself.
    disputed: Vec<Span>,
    /// `original` with the revisions applied.
    current: String,
    round: usize,
    /// The sentence that this is, or is a window on, is over [`RUN_ON_BYTES`].
    is_run_on: bool,
}

impl Draft {
    pub fn new(sentence: &str, offset: usize) -> Self {
        Self {
            original: sentence.to_owned(),
            offset,
            owned: None,
            revisions: Vec::new(),
            disputed: Vec::new(),
            current: sentence.to_owned(),
            round: 0,
            is_run_on: sentence.len() > RUN_ON_BYTES,
        }
    }

    /// A draft that reads a part of this one, and changes only a part of that.
    pub fn window(&self, read: Span, owned: Span) -> Self {
        Self {
            owned: Some(Span::new(owned.start - read.start, owned.end - read.start)),
            is_run_on: self.is_run_on,
            ..Self::new(read.slice(&self.original), self.offset + read.start)
        }
    }

    pub fn is_fresh_sentence(&self) -> bool {
        self.round == 0 && self.owned.is_none()
    }

    pub fn is_run_on(&self) -> bool {
        self.is_run_on
    }

    pub fn text(&self) -> &str {
        &self.current
    }

    /// In the offsets of the whole text.
    pub fn suggestions(&self) -> impl Iterator<Item = Suggestion> {
        self.revisions.iter().map(|revision| Suggestion {
            start: self.offset + revision.start,
            end: self.offset + revision.end,
            ..revision.clone()
        })
    }

    /// Takes a round's proposals for [`Self::text`], and says whether to read it again.
    pub fn revise(
        &mut self,
        mut proposals: Vec<Suggestion>,
        is_protected: impl Fn(Span) -> bool,
    ) -> bool {
        proposals.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let mut chosen: Vec<(Span, Suggestion)> = Vec::new();
        for proposal in proposals {
            let (reach, revision) = self.rebase(&proposal);
            let span = revision.span();
            let is_allowed = self.owned.is_none_or(|owned| owned.cover(span) == owned)
                && !is_protected(span.shifted(self.offset))
                && !self.disputed.iter().any(|disputed| disputed.overlaps(span));
            // A mere mark on an unknown word changes nothing for the next round to read.
            let is_clear = |(other, taken): &(Span, Suggestion)| {
                !other.overlaps(reach)
                    && (self.are_apart(*other, reach)
                        || taken.replacements.is_empty()
                        || revision.replacements.is_empty())
            };
            let is_repeat = proposal.replacements.is_empty()
                && self.revisions.iter().any(|made| made.span().overlaps(span));
            if is_allowed
                && !is_repeat
                && (self.round < ROUNDS || undoes(&revision))
                && chosen.iter().all(is_clear)
            {
                chosen.push((reach, revision));
            }
        }
        for (_, revision) in chosen {
            self.revisions
                .retain(|made| !made.span().overlaps(revision.span()));
            if undoes(&revision) {
                self.disputed.push(revision.span());
            } else {
                self.revisions.push(revision);
            }
        }
        self.revisions.sort_by_key(|revision| revision.start);
        let edits: Vec<Edit> = self.revisions.iter().filter_map(Suggestion::edit).collect();
        let revised = apply(&self.original, &edits).expect("revisions are sorted and apart");
        let has_changed = revised != self.current;
        self.current = revised;
        self.round += 1;
        has_changed && self.round <= ROUNDS && !self.is_run_on
    }

    fn are_apart(&self, a: Span, b: Span) -> bool {
        let between = &self.current[a.end.min(b.end)..a.start.max(b.start)];
        between.split_whitespace().count() >= WORDS_APART
    }

    /// A proposal as a revision of the original, taking in the revisions that it overlaps, and
    /// the part of the current text that they cover together.
    fn rebase(&self, proposal: &Suggestion) -> (Span, Suggestion) {
        let mut reach = proposal.span();
        let mut merged: Vec<&Suggestion> = Vec::new();
        // How much longer the current text is than the original: ahead of `reach`, and so far.
        let (mut growth_before, mut growth) = (0, 0);
        for made in &self.revisions {
            let length = made.replacements.first().unwrap_or(&made.original).len();
            let now = Span::new(0, length).shifted(made.start.strict_add_signed(growth));
            if now.start >= proposal.end {
                break;
            }
            growth += length as isize - made.original.len() as isize;
            if now.overlaps(proposal.span()) {
                reach = reach.cover(now);
                merged.push(made);
            } else {
                growth_before = growth;
            }
        }
        let span = Span::new(
            reach.start.strict_sub_signed(growth_before),
            reach.end.strict_sub_signed(growth),
        );
        let (before, after) = (
            &self.current[reach.start..proposal.start],
            &self.current[proposal.end..reach.end],
        );
        let original = span.slice(&self.original).to_owned();
        let replacements = proposal
            .replacements
            .iter()
            .map(|text| format!("{before}{text}{after}"));
        let replacements = replacements
            .enumerate()
            .filter(|(rank, text)| *rank == 0 || *text != original);
        let explained = merged.first().copied().unwrap_or(proposal);
        let revision = Suggestion {
            start: span.start,
            end: span.end,
            replacements: replacements.map(|(_, text)| text).collect(),
            original,
            category: explained.category,
            message: match merged.is_empty() {
                true => proposal.message.clone(),
                false => crate::explain::several(explained.category).to_owned(),
            },
            confidence: merged
                .iter()
                .map(|made| made.confidence)
                .fold(proposal.confidence, f32::min),
        };
        (reach, revision)
    }
}

fn undoes(revision: &Suggestion) -> bool {
    revision.replacements.first() == Some(&revision.original)
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Category, fix};

    pub fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    }

    fn proposal(text: &str, span: Span, replacement: &str) -> Suggestion {
        Suggestion {
            start: span.start,
            end: span.end,
            original: span.slice(text).to_owned(),
            replacements: vec![replacement.to_owned()],
            category: Category::Other,
            message: String::new(),
            confidence: 0.9,
        }
    }

    /// Runs rounds of replacements, and gives the suggestions that are left.
    fn after(text: &str, rounds: &[&[(&str, &str)]]) -> Vec<(String, String)> {
        let mut draft = Draft::new(text, 0);
        for round in rounds {
            let now = draft.text();
            let find = |old: &str| Span::new(0, old.len()).shifted(now.find(old).unwrap());
            let proposals = round
                .iter()
                .map(|(old, new)| proposal(now, find(old), new))
                .collect();
            draft.revise(proposals, |_| false);
        }
        draft
            .suggestions()
            .map(|made| (made.original, made.replacements[0].clone()))
            .collect()
    }

    #[test]
    fn changes_that_build_on_each_other_are_one_suggestion() {
        let found = after(
            "He is enginer now",
            &[&[("enginer", "engineer")], &[("engineer", "an engineer")]],
        );
        assert_eq!(found, [("enginer".into(), "an engineer".into())]);
    }

    #[test]
    fn a_change_that_would_be_undone_is_not_suggested() {
        let (there, back) = ([("work", "works")], [("works", "work")]);
        assert_eq!(after("The staff work", &[&there, &back, &there]), []);
    }

    #[test]
    fn of_two_neighbouring_changes_one_waits() {
        let found = after("The dog bark", &[&[("bark", "barks"), ("dog", "dogs")]]);
        assert_eq!(found, [("bark".into(), "barks".into())]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_suggestions_make_what_the_rounds_made(
            text in "[aé😀 ]{1,20}",
            rounds in prop::collection::vec((any::<[prop::sample::Index; 2]>(), "[bü ]{1,4}"), ROUNDS),
        ) {
            let mut draft = Draft::new(&text, 0);
            for (ends, replacement) in rounds {
                let now = draft.text().to_owned();
                let cuts: Vec<_> = now.char_indices().map(|(at, _)| at).chain([now.len()]).collect();
                let first = ends[0].index(cuts.len() - 1);
                let span = Span::new(cuts[first], *ends[1].get(&cuts[first + 1..]));
                draft.revise(vec![proposal(&now, span, &replacement)], |_| false);
                prop_assert_eq!(draft.text(), apply(&now, &[Edit::new(span, replacement)]).unwrap());
                prop_assert_eq!(fix(&text, &draft.suggestions().collect::<Vec<_>>()).unwrap(), draft.text());
            }
        }
    }
}
