//! Jiang and Conrath's distance between concepts. A concept's information is judged by how few
//! others lie below it (Seco, Veale and Hayes, 2004), so no sense-tagged corpus is needed.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Taxonomy {
    parents: Vec<Vec<usize>>,
    /// From 0 for a concept above all others to 1 for one above none.
    information: Vec<f64>,
}

/// Each concept at or above a word's senses, with the least information lost on the way up to it.
pub(super) struct Meaning(FxHashMap<usize, f64>);

impl Taxonomy {
    pub fn new(parents: Vec<Vec<usize>>) -> Self {
        let mut covered = vec![0.0_f64; parents.len()];
        for above in (0..parents.len()).flat_map(|concept| lineage(&parents, concept)) {
            covered[above] += 1.0;
        }
        let most = (parents.len().max(2) as f64).ln();
        let information = covered
            .iter()
            .map(|count| 1.0 - count.ln() / most)
            .collect();
        Self {
            parents,
            information,
        }
    }

    pub fn meaning(&self, senses: &[usize]) -> Meaning {
        let mut losses = FxHashMap::default();
        for &sense in senses {
            for above in lineage(&self.parents, sense) {
                let loss = self.information[sense] - self.information[above];
                losses
                    .entry(above)
                    .and_modify(|least| *least = loss.min(*least))
                    .or_insert(loss);
            }
        }
        Meaning(losses)
    }
}

impl Meaning {
    pub fn relatedness(&self, other: &Self) -> f64 {
        let distances = self
            .0
            .iter()
            .filter_map(|(shared, loss)| Some(loss + other.0.get(shared)?));
        1.0 - distances.fold(2.0, f64::min) / 2.0
    }
}

/// A concept and all above it, each once.
fn lineage(parents: &[Vec<usize>], concept: usize) -> FxHashSet<usize> {
    let mut found = FxHashSet::default();
    let mut pending = vec![concept];
    while let Some(next) = pending.pop() {
        if found.insert(next) {
            pending.extend(&parents[next]);
        }
    }
    found
}
