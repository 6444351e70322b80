//! A greedy averaged perceptron that labels a sequence from left to right.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const EPOCHS: usize = 5;

/// The hashed features of the middle one of five items, given the two labels before it.
pub type Features<Item, const COUNT: usize> = fn(&[Item; 5], [usize; 2]) -> [u64; COUNT];

#[derive(Clone, Serialize, Deserialize)]
pub struct Perceptron {
    labels: Vec<String>,
    /// By feature. Most features are seen with only a label or two, so the rows are sparse.
    weights: FxHashMap<u64, Vec<Weight>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Weight {
    label: usize,
    value: f32,
    /// Each update times the step it was made at, from which the average follows at the end.
    #[serde(skip)]
    timed_updates: f64,
}

impl Perceptron {
    /// Learns from sequences of items with their labels. There must be at least one item.
    pub fn train<Item: Copy + Default, const COUNT: usize>(
        sequences: Vec<Vec<(Item, &str)>>,
        features: Features<Item, COUNT>,
        seed: u64,
    ) -> Self {
        let mut labels: Vec<&str> = sequences
            .iter()
            .flatten()
            .map(|&(_, label)| label)
            .collect();
        labels.sort_unstable();
        labels.dedup();
        let mut examples: Vec<(Vec<Item>, Vec<usize>)> = sequences
            .into_iter()
            .map(|sequence| {
                let index = |&(_, label)| labels.partition_point(|&other| other < label);
                let items = sequence.iter().map(|&(item, _)| item);
                (padded(items), sequence.iter().map(index).collect())
            })
            .collect();
        let mut perceptron = Self {
            labels: labels.into_iter().map(str::to_owned).collect(),
            weights: FxHashMap::default(),
        };

        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut step = 0.0;
        for _ in 0..EPOCHS {
            examples.shuffle(&mut rng);
            for (items, truth) in &examples {
                let mut history = [usize::MAX; 2];
                for (window, &right) in items.array_windows().zip(truth) {
                    step += 1.0;
                    let features = features(window, history);
                    let guess = perceptron.best(&features);
                    if guess != right {
                        perceptron.update(&features, right, 1.0, step);
                        perceptron.update(&features, guess, -1.0, step);
                    }
                    history = [history[1], guess];
                }
            }
        }
        for weight in perceptron.weights.values_mut().flatten() {
            weight.value -= (weight.timed_updates / step) as f32;
        }
        perceptron
    }

    /// One label for each item. `features` is the function that it was trained with.
    pub fn label<Item: Copy + Default, const COUNT: usize>(
        &self,
        items: impl Iterator<Item = Item>,
        features: Features<Item, COUNT>,
    ) -> Vec<&str> {
        let mut history = [usize::MAX; 2];
        let label_middle = |window| {
            let label = self.best(&features(window, history));
            history = [history[1], label];
            self.labels[label].as_str()
        };
        let items = padded(items);
        items.array_windows().map(label_middle).collect()
    }

    fn best(&self, features: &[u64]) -> usize {
        let mut scores = vec![0.0_f32; self.labels.len()];
        let rows = features.iter().filter_map(|f| self.weights.get(f));
        for weight in rows.flatten() {
            scores[weight.label] += weight.value;
        }
        (0..scores.len())
            .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
            .unwrap_or(0)
    }

    fn update(&mut self, features: &[u64], label: usize, change: f32, step: f64) {
        for &feature in features {
            let row = self.weights.entry(feature).or_default();
            let at = row
                .iter()
                .position(|w| w.label == label)
                .unwrap_or_else(|| {
                    row.push(Weight {
                        label,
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

/// With two blanks at each end, so that every item is the middle of a window of five.
fn padded<Item: Copy + Default>(items: impl Iterator<Item = Item>) -> Vec<Item> {
    let padding = [Item::default(); 2];
    padding.into_iter().chain(items).chain(padding).collect()
}

/// Hashes each pair with its place in the list, so that equal values make different features.
pub fn numbered<const COUNT: usize>(pairs: [[u64; 2]; COUNT]) -> [u64; COUNT] {
    std::array::from_fn(|template| hash([template as u64, pairs[template][0], pairs[template][1]]))
}

/// The same on every machine and in every release, since saved weights are keyed by it.
pub fn hash<T: Into<u64>>(parts: impl IntoIterator<Item = T>) -> u64 {
    parts.into_iter().fold(1, |state: u64, part| {
        (state.rotate_left(23) ^ part.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
