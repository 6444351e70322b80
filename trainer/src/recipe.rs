//! A stage of training, as TOML. `docs/training.md` explains each setting.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use emend_corrupt::Rates;
use emend_model::Architecture;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    pub prepare: Option<Preparation>,
    #[serde(default)]
    pub adapt: Adaptation,
    /// Random weights of this size, in place of pretrained ones.
    pub random: Option<Architecture>,
    #[serde(default)]
    pub train: Training,
}

/// Paths are relative to the data folder.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preparation {
    pub prose: Vec<Prose>,
    #[serde(default)]
    pub real: Vec<RealErrors>,
    #[serde(default)]
    pub written: Vec<Written>,
    #[serde(default)]
    pub rates: Rates,
    #[serde(default)]
    pub resources: Resources,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prose {
    pub path: PathBuf,
    /// How many to draw; all of them if left out.
    pub sentences: Option<usize>,
    /// Multiplies the rates, since some kinds of text have far fewer errors than others.
    pub errors: Option<f32>,
}

/// An M2 file of sentences that people wrote and others corrected.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealErrors {
    pub path: PathBuf,
}

/// Sentences with their errors marked, and how many times each is used in each way, on average.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    /// Relative to the recipe.
    pub path: PathBuf,
    /// With all of its errors.
    #[serde(default)]
    pub whole: f32,
    /// With about half of them.
    #[serde(default)]
    pub partial: f32,
    #[serde(default)]
    pub correct: f32,
    /// With made-up errors in place of its own.
    #[serde(default)]
    pub corrupted: f32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Resources {
    pub scowl: PathBuf,
    pub treebank: PathBuf,
    pub inflections: PathBuf,
    pub pronunciations: PathBuf,
    pub misspellings: Vec<PathBuf>,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            scowl: "/usr/share/dict/scowl".into(),
            treebank: "annotated/ud-ewt/all.conllu.gz".into(),
            inflections: "lexicon/agid/infl.txt".into(),
            pronunciations: "lexicon/cmudict/cmudict.dict".into(),
            misspellings: ["wikipedia.dat", "codespell.txt", "toefl-spell.tsv"]
                .map(|name| format!("lexicon/misspellings/{name}").into())
                .into(),
        }
    }
}

/// How a pretrained encoder becomes a tagger.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Adaptation {
    pub subwords: usize,
    pub rank: usize,
    pub head_width: usize,
    pub positions: usize,
}

impl Default for Adaptation {
    fn default() -> Self {
        Self {
            subwords: 30_000,
            rank: 32,
            head_width: 256,
            positions: 160,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Training {
    pub epochs: NonZeroUsize,
    pub batch_subwords: NonZeroUsize,
    pub batches_a_step: NonZeroUsize,
    pub edit_weight: f32,
    pub word_weight: f32,
    pub low_rank_rate: f64,
    pub new_rate: f64,
    pub pretrained_rate: f64,
    pub warm_up_steps: usize,
    pub decay_share: f64,
    pub weight_decay: f32,
    pub checkpoint_steps: NonZeroUsize,
    pub score_steps: NonZeroUsize,
}

impl Default for Training {
    fn default() -> Self {
        let count = |count| NonZeroUsize::new(count).expect("the defaults are not zero");
        Self {
            epochs: count(1),
            batch_subwords: count(384),
            batches_a_step: count(2),
            edit_weight: 1.5,
            word_weight: 0.5,
            low_rank_rate: 1e-3,
            new_rate: 5e-4,
            pretrained_rate: 8e-5,
            warm_up_steps: 80,
            decay_share: 0.6,
            weight_decay: 0.01,
            checkpoint_steps: count(50),
            score_steps: count(1000),
        }
    }
}
