//! Makes training instances from correct text: each slot as it is, and with each kind of error.

use emend_text::{Edit, Span, apply};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::counts::Counts;
use super::features::facts;
use super::slot::{Slot, error_kind};
use super::{ClassifierSettings, Target};
use crate::Analyser;
use crate::sentence::Sentence;

/// How many words on each side of a made-up error are tagged again. Features reach two, and the
/// tags and chunks there depend on a few more.
const RETAGGED: usize = 6;

pub(super) struct Instance {
    pub facts: Vec<u64>,
    pub written: usize,
    pub meant: usize,
}

pub(super) struct InstanceMaker<'a> {
    pub settings: &'a ClassifierSettings,
    pub target: &'a Target,
    pub analyser: &'a Analyser,
    pub counts: &'a Counts,
}

impl InstanceMaker<'_> {
    pub fn instances(&self, sentences: &[Sentence], rng: &mut impl Rng) -> Vec<Instance> {
        let words = self.target.set.words.list();
        let no_word = words.len();
        let slots: Vec<_> = sentences
            .iter()
            .flat_map(|sentence| Slot::all(sentence, &words, self.target.gaps))
            .collect();
        // Writers go wrong more often towards common words.
        let mut frequencies = vec![1; no_word + 1];
        for slot in &slots {
            frequencies[slot.written] += 1;
        }

        let mut instances = Vec::new();
        for slot in slots {
            let meant = slot.written;
            instances.push(self.instance(slot, meant));
            for &kind in &self.target.set.errors {
                let wrong: Vec<_> = (0..=no_word)
                    .filter(|&class| error_kind(class, meant, no_word) == Some(kind))
                    .collect();
                if let Ok(&written) = wrong.choose_weighted(rng, |&class| frequencies[class]) {
                    instances.extend(self.spoilt(slot, written));
                }
            }
        }
        instances
    }

    /// An error changes the tags around it, and the classifier must see them as it will in use.
    /// `None` if it would not look at that place then.
    fn spoilt(&self, slot: Slot, written: usize) -> Option<Instance> {
        let Sentence { text, words } = slot.sentence;
        let first = slot.at.saturating_sub(RETAGGED);
        let nearby = &words[first..words.len().min(slot.at + RETAGGED + 1)];
        let window = nearby.first()?.span.cover(nearby.last()?.span);
        let Edit { span, replacement } = slot.change_to(written).edit(slot.sentence, slot.at);
        let span = Span::new(span.start - window.start, span.end - window.start);
        let spoilt = apply(window.slice(text), &[Edit::new(span, replacement)]).ok()?;

        let sentence = self.analyser.annotate(Sentence::new(&spoilt));
        let found = Slot::at(&sentence, slot.words, self.target.gaps, slot.at - first)?;
        (found.written == written).then(|| self.instance(found, slot.written))
    }

    fn instance(&self, slot: Slot, meant: usize) -> Instance {
        Instance {
            facts: facts(slot, self.counts, &self.settings.without),
            written: slot.written,
            meant,
        }
    }
}
