//! The supervised corrector: which word of a confusion set belongs here, if any?

mod calibration;
mod counts;
mod features;
mod instances;
mod linear;
mod model;
mod settings;
mod slot;

use emend_text::{Corrector, Edit};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::change::{Candidate, choose};
use crate::sentence::Sentence;
use crate::{Analyser, Error, Proposal};
use counts::Counts;
pub use features::Feature;
use instances::InstanceMaker;
use linear::Linear;
use model::Model;
pub use settings::{ClassifierSettings, Gaps, Learner, Target, Thresholds};
use slot::Slot;

/// One in this many of the sampled sentences is kept for calibration.
const HELD_OUT: usize = 5;

/// Learns from correct text which word of each confusion set fits a context.
#[derive(Clone, Serialize, Deserialize)]
pub struct Classifier {
    pub(crate) settings: ClassifierSettings,
    analyser: Analyser,
    counts: Counts,
    /// One for each target.
    models: Vec<Model>,
}

impl Classifier {
    /// `sentences` are correct, and best left in the order of their documents.
    pub fn train(
        settings: ClassifierSettings,
        sentences: &[&str],
        analyser: Analyser,
    ) -> Result<Self, Error> {
        settings.check()?;
        let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
        let sentences = shuffled_in_runs(sentences, &mut rng);
        // Counts that included the instances would always know the right word.
        let (sampled, counted) = sentences.split_at(settings.sentences.min(sentences.len() / 2));
        let confused: Vec<_> = settings
            .targets
            .iter()
            .flat_map(|target| target.set.words.list())
            .collect();
        let counts = Counts::new(counted, &confused);

        let sampled: Vec<_> = sampled
            .iter()
            .map(|text| analyser.annotate(Sentence::new(text)))
            .collect();
        let (held_out, training) = sampled.split_at(sampled.len() / HELD_OUT);
        let train = |target: &Target| {
            let maker = InstanceMaker {
                settings: &settings,
                target,
                analyser: &analyser,
                counts: &counts,
            };
            let words = target.set.words.list();
            let [training, held_out] =
                [training, held_out].map(|part| maker.instances(part, &mut rng));
            if [&training, &held_out]
                .iter()
                .any(|part| part.iter().all(|instance| instance.meant == words.len()))
            {
                return Err(Error::TooLittleData(format!(
                    "too few of the {} sampled sentences hold one of: {}",
                    sampled.len(),
                    words.join(", ")
                )));
            }
            let linear = Linear::train(training, words.len() + 1, &settings, &mut rng);
            Ok(Model::calibrate(linear, &held_out, settings.error_rate))
        };
        let models = settings
            .targets
            .iter()
            .map(train)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            settings,
            analyser,
            counts,
            models,
        })
    }

    /// The edits that reach their thresholds, each with the chance that it is right.
    pub fn proposals(&self, text: &str) -> Vec<Proposal> {
        let propose = |sentence| {
            let sentence = self.analyser.annotate(sentence);
            let targets = self.settings.targets.iter().zip(&self.models);
            let candidates =
                targets.flat_map(|(target, model)| self.candidates(&sentence, target, model));
            choose(&sentence, candidates.collect(), 1)
        };
        Sentence::all(text).flat_map(propose).collect()
    }

    fn candidates<'a>(
        &self,
        sentence: &Sentence,
        target: &'a Target,
        model: &Model,
    ) -> Vec<Candidate<'a>> {
        let words = target.set.words.list();
        let mut candidates = Vec::new();
        for slot in Slot::all(sentence, &words, target.gaps) {
            let facts = features::facts(slot, &self.counts, &self.settings.without);
            let wanted = model
                .corrections(&facts, slot.written)
                .filter(|correction| {
                    target.set.covers(correction.kind)
                        && correction.confidence >= target.thresholds.of(correction.kind)
                });
            candidates.extend(wanted.map(|correction| Candidate {
                at: slot.at,
                change: slot.change_to(correction.class),
                confidence: correction.confidence,
            }));
        }
        candidates
    }
}

impl Corrector for Classifier {
    fn edits(&self, text: &str) -> Vec<Edit> {
        self.proposals(text)
            .into_iter()
            .map(|proposal| proposal.edit)
            .collect()
    }
}

/// Neighbours stay together, because a document repeats its phrases: counts from the rest of it
/// would look more reliable than they are on a new text.
fn shuffled_in_runs<'a>(sentences: &[&'a str], rng: &mut impl Rng) -> Vec<&'a str> {
    let mut runs: Vec<_> = sentences
        .chunks((sentences.len() / 100).clamp(1, 100))
        .collect();
    runs.shuffle(rng);
    runs.concat()
}
