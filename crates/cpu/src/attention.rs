//! Attention within one sequence, in floats.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::math::softmax_with;
use crate::vectors::{LANES, vectorized};

/// How many sums are kept in registers at once.
const STRIP: usize = 32;

type Strip = [f32; STRIP];

/// Room to work in, which is kept from use to use.
#[derive(Default)]
pub struct Attention {
    /// For each strip of keys, a head's first value of each, then its second.
    keys: Vec<Strip>,
    /// For each strip of a head, that part of every value.
    values: Vec<Strip>,
    weights: Vec<Strip>,
}

impl Attention {
    /// Replaces each row of `queries` with what it attends to.
    pub fn apply(&mut self, [queries, keys, values]: [&mut [f32]; 3], width: usize, heads: usize) {
        let (length, size) = (queries.len() / width, width / heads);
        let scale = (size as f32).sqrt().recip();
        self.keys
            .resize(length.div_ceil(STRIP) * size, [0.0; STRIP]);
        self.values
            .resize(size.div_ceil(STRIP) * length, [0.0; STRIP]);
        self.weights.resize(length.div_ceil(STRIP), [0.0; STRIP]);
        for head in (0..width).step_by(size) {
            for row in 0..length {
                let part = row * width + head..row * width + head + size;
                self.gather(row, length, &keys[part.clone()], &values[part], scale);
            }
            vectorized!(simd => for query in queries.chunks_exact_mut(width) {
                self.attend(simd, &mut query[head..][..size], length);
            });
        }
    }

    fn gather(&mut self, row: usize, length: usize, key: &[f32], value: &[f32], scale: f32) {
        for (strip, key) in self.keys[row / STRIP * key.len()..].iter_mut().zip(key) {
            strip[row % STRIP] = key * scale;
        }
        for (index, part) in value.chunks(STRIP).enumerate() {
            self.values[index * length + row][..part.len()].copy_from_slice(part);
        }
    }

    /// The spare places of a last strip hold stale numbers, which reach no result.
    #[inline(always)]
    fn attend<S: Simd>(&mut self, simd: S, query: &mut [f32], length: usize) {
        for (weights, keys) in self.weights.iter_mut().zip(self.keys.chunks(query.len())) {
            *weights = blend(simd, query, keys);
        }
        let weights = self.weights.as_flattened_mut();
        // Whole vectors are quicker than a loop's tail.
        let padded = &mut weights[..length.next_multiple_of(LANES)];
        padded[length..].fill(f32::MIN);
        softmax_with(simd, padded);
        for (part, values) in query.chunks_mut(STRIP).zip(self.values.chunks(length)) {
            part.copy_from_slice(&blend(simd, &weights[..length], values)[..part.len()]);
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, weights: &[f32], strips: &[Strip]) -> Strip {
    let mut sums = [f32x8::splat(simd, 0.0); STRIP / LANES];
    for (&weight, strip) in weights.iter().zip(strips) {
        for (sum, values) in sums.iter_mut().zip(strip.as_chunks().0) {
            *sum += f32x8::load_array_ref(simd, values) * weight;
        }
    }
    let mut strip = [0.0; STRIP];
    for (sum, values) in sums.into_iter().zip(strip.as_chunks_mut().0) {
        sum.store_array(values);
    }
    strip
}
