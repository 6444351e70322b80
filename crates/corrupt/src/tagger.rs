//! A greedy averaged-perceptron part-of-speech tagger.

use std::collections::HashMap;

use emend_text::straighten;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::lexicon::Lexicon;
use crate::treebank::Tagged;

const EPOCHS: usize = 5;

pub struct Tagger {
    tags: Vec<String>,
    /// By feature. Most features are seen with only a tag or two, so the rows are sparse.
    weights: HashMap<u64, Vec<Weight>>,
}

struct Weight {
    tag: usize,
    value: f32,
    /// Each update times the step it was made at, from which the average follows at the end.
    timed_updates: f64,
}

/// What the features see of a word, hashed once.
#[derive(Clone, Copy, Default)]
struct Look {
    word: u64,
    shape: u64,
    suffixes: [u64; 3],
    /// What the dictionary allows the word to be, which helps most where the treebank lacks it.
    readings: u64,
}

impl Tagger {
    pub fn train(treebank: &[Tagged], lexicon: &Lexicon) -> Self {
        let mut tags: Vec<&str> = treebank.iter().flatten().map(|&(_, tag)| tag).collect();
        tags.sort_unstable();
        tags.dedup();
        let mut examples: Vec<(Vec<Look>, Vec<usize>)> = treebank
            .iter()
            .map(|sentence| {
                let index = |&(_, tag)| tags.partition_point(|&other| other < tag);
                let words = sentence.iter().map(|&(word, _)| word);
                (looks(words, lexicon), sentence.iter().map(index).collect())
            })
            .collect();
        let mut tagger = Self {
            tags: tags.into_iter().map(str::to_owned).collect(),
            weights: HashMap::new(),
        };

        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut step = 0.0;
        for _ in 0..EPOCHS {
            examples.shuffle(&mut rng);
            for (looks, truth) in &examples {
                let mut history = [usize::MAX; 2];
                for (window, &right) in looks.array_windows().zip(truth) {
                    step += 1.0;
                    let features = features(window, history);
                    let guess = tagger.best(&features);
                    if guess != right {
                        tagger.update(&features, right, 1.0, step);
                        tagger.update(&features, guess, -1.0, step);
                    }
                    history = [history[1], guess];
                }
            }
        }
        for weight in tagger.weights.values_mut().flatten() {
            weight.value -= (weight.timed_updates / step) as f32;
        }
        tagger
    }

    pub fn tag<'a>(&self, words: impl Iterator<Item = &'a str>, lexicon: &Lexicon) -> Vec<&str> {
        let mut history = [usize::MAX; 2];
        let tag_middle = |window| {
            let tag = self.best(&features(window, history));
            history = [history[1], tag];
            self.tags[tag].as_str()
        };
        let looks = looks(words, lexicon);
        looks.array_windows().map(tag_middle).collect()
    }

    fn best(&self, features: &[u64]) -> usize {
        let mut scores = vec![0.0_f32; self.tags.len()];
        let rows = features.iter().filter_map(|f| self.weights.get(f));
        for weight in rows.flatten() {
            scores[weight.tag] += weight.value;
        }
        (0..scores.len())
            .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
            .unwrap_or(0)
    }

    fn update(&mut self, features: &[u64], tag: usize, change: f32, step: f64) {
        for &feature in features {
            let row = self.weights.entry(feature).or_default();
            let at = row.iter().position(|w| w.tag == tag).unwrap_or_else(|| {
                row.push(Weight {
                    tag,
                    value: 0.0,
                    timed_updates: 0.0,
                });
                row.len() - 1
            });
            row[at].value += change;
            row[at].timed_updates += f64::from(change) * step;
        }
    }
}

/// Padded with two blanks at each end, so that every word is the middle of a window of five.
fn looks<'a>(words: impl Iterator<Item = &'a str>, lexicon: &Lexicon) -> Vec<Look> {
    let look = |word: &str| {
        let lower = straighten(word).to_lowercase();
        let shape = [
            word.starts_with(char::is_uppercase),
            word.contains(char::is_lowercase),
            word.contains(char::is_numeric),
        ];
        Look {
            word: hash(lower.bytes()),
            shape: hash(shape),
            suffixes: [1, 2, 3].map(|length| hash(lower.bytes().rev().take(length))),
            readings: hash(lexicon.readings(&lower)),
        }
    };
    let padding = [Look::default(); 2];
    padding
        .into_iter()
        .chain(words.map(look))
        .chain(padding)
        .collect()
}

fn features(window: &[Look; 5], history: [usize; 2]) -> [u64; 20] {
    let [far_left, left, this, right, far_right] = window;
    let [older_tag, last_tag] = history.map(|tag| tag as u64);
    let pairs = [
        [this.word, 0],
        [this.word, this.shape],
        [this.suffixes[0], this.shape],
        [this.suffixes[1], 0],
        [this.suffixes[2], 0],
        [this.readings, this.shape],
        [this.readings, last_tag],
        [this.word, last_tag],
        [this.word, right.readings],
        [this.word, right.word],
        [last_tag, this.shape],
        [last_tag, older_tag],
        [left.word, 0],
        [left.suffixes[2], 0],
        [right.word, 0],
        [right.suffixes[2], 0],
        [right.readings, right.shape],
        [this.shape, right.shape],
        [far_left.word, 0],
        [far_right.word, 0],
    ];
    std::array::from_fn(|template| hash([template as u64, pairs[template][0], pairs[template][1]]))
}

fn hash<T: Into<u64>>(parts: impl IntoIterator<Item = T>) -> u64 {
    parts.into_iter().fold(1, |state: u64, part| {
        (state.rotate_left(23) ^ part.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
