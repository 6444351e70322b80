//! Pairs from sentences that were written with their errors.

use emend_corrupt::Corrupter;
use rand::{Rng, RngExt};

use super::marked::Marked;
use crate::pairs::Pair;
use crate::recipe::Written;

pub fn pairs(
    sentence: &Marked,
    uses: &Written,
    corrupter: &Corrupter,
    rng: &mut impl Rng,
) -> Vec<Pair> {
    let [whole, partial, correct, corrupted] =
        [uses.whole, uses.partial, uses.correct, uses.corrupted]
            .map(|times| (times + rng.random::<f32>()) as usize);
    let right = sentence.with_errors(|| false);
    let mut pairs = vec![sentence.with_errors(|| true); whole];
    pairs.extend((0..partial).map(|_| sentence.with_errors(|| rng.random())));
    pairs.extend((0..corrupted).map(|_| corrupter.pair(&right.target, rng)));
    pairs.extend(vec![right; correct]);
    pairs
}
