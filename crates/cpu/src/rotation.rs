//! A fixed rotation that spreads each value over its whole row.
//!
//! A transformer's rows have a few values that are tens of times the rest, and rounding those to
//! bytes would leave the rest no steps. Turning inputs and weights alike keeps their product.

use fearless_simd::prelude::*;

use crate::vectors::{UNIT, Unit, load_unit, store_unit};

/// Without these, a row's mean would gather in one place.
const SIGNS: [f32; 1024] = {
    let (mut signs, mut state, mut index) = ([1.0; 1024], 1u32, 0);
    while index < signs.len() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        if state >> 31 == 1 {
            signs[index] = -1.0;
        }
        index += 1;
    }
    signs
};

/// Turns `row`, and returns the factor by which that has stretched it.
#[inline(always)]
pub fn rotate<S: Simd>(simd: S, row: &mut [[f32; UNIT]]) -> f32 {
    for (unit, signs) in row.iter_mut().zip(SIGNS.as_chunks().0.iter().cycle()) {
        let mut vectors = load_unit(simd, unit);
        for (vector, signs) in vectors.iter_mut().zip(load_unit(simd, signs)) {
            *vector *= signs;
        }
        store_unit(hadamard(vectors), unit);
    }
    // Hadamard's transform needs a power of two, so what is left of the length makes blocks.
    let block = 1 << row.len().trailing_zeros();
    let mut distance = 1;
    while distance < block {
        for pair in row.chunks_exact_mut(2 * distance) {
            let (low, high) = pair.split_at_mut(distance);
            for (low, high) in low.iter_mut().zip(high) {
                let (mut sums, mut differences) = (load_unit(simd, low), load_unit(simd, high));
                for (a, b) in sums.iter_mut().zip(&mut differences) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
                store_unit(sums, low);
                store_unit(differences, high);
            }
        }
        distance *= 2;
    }
    if block < row.len() {
        reflect(simd, row, block);
    }
    ((block * UNIT) as f32).sqrt()
}

/// Each pass pairs the two halves. Interleaving them brings another bit of the index to the top.
#[inline(always)]
fn hadamard<S: Simd>(mut vectors: Unit<S>) -> Unit<S> {
    for pass in 0..6 {
        let before = vectors;
        for index in 0..4 {
            let (a, b) = (before[index], before[index + 4]);
            (vectors[2 * index], vectors[2 * index + 1]) = match pass {
                0..3 => (a + b).interleave(a - b),
                // The bits that numbered the lanes now number the vectors, so those move whole.
                _ => (a + b, a - b),
            };
        }
    }
    vectors
}

/// Mixes the blocks by a Householder reflection.
#[inline(always)]
fn reflect<S: Simd>(simd: S, row: &mut [[f32; UNIT]], block: usize) {
    let share = 2.0 / (row.len() / block) as f32;
    for first in 0..block {
        let mut sums = load_unit(simd, &[0.0; UNIT]);
        for unit in row[first..].iter().step_by(block) {
            for (sum, vector) in sums.iter_mut().zip(load_unit(simd, unit)) {
                *sum += vector;
            }
        }
        for unit in row[first..].iter_mut().step_by(block) {
            let mut vectors = load_unit(simd, unit);
            for (vector, sum) in vectors.iter_mut().zip(sums) {
                *vector -= sum * share;
            }
            store_unit(vectors, unit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::dot;
    use crate::vectors::vectorized;

    #[test]
    fn products_are_kept_and_outliers_spread() {
        for length in [64, 192, 768, 3072] {
            let mut wave: Vec<_> = (0..length).map(|i| (i as f32).sin()).collect();
            let mut spike = vec![0.0; length];
            spike[5] = 100.0;
            let before = dot(&wave, &spike);
            let turn = |row: &mut [f32]| vectorized!(simd => rotate(simd, row.as_chunks_mut().0));
            let stretch = turn(&mut wave);
            turn(&mut spike);
            assert!((dot(&wave, &spike) / stretch.powi(2) - before).abs() < 0.01);
            let even = 100.0 / (length as f32).sqrt();
            assert!(spike.iter().all(|x| x.abs() / stretch < 1.2 * even));
        }
    }
}
