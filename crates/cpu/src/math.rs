//! Element-wise functions, written so that the compiler can vectorise them.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::vectors::{LANES, vectorized};

/// Adding this pushes a float's fraction out, and leaves the nearest integer in its low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// The nearest integer, for magnitudes below 2²². Unlike `as`, it needs no branch to saturate.
#[inline(always)]
pub(crate) fn round(x: f32) -> i32 {
    ((x + ROUNDER).to_bits() as i32).wrapping_sub(ROUNDER.to_bits() as i32)
}

/// eˣ for x ≤ 0, within four parts in a million.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Any lower, and products with the result would be subnormal numbers, which are slow.
    let x = if x < -50.0 { -50.0 } else { x };
    let twos = round(x * LOG2_E);
    let r = x - twos as f32 * LN_2;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    series * f32::from_bits(((twos + 127) << 23) as u32)
}

/// The standard normal distribution function and density (Abramowitz and Stegun, 7.1.26).
#[inline(always)]
fn normal(x: f32) -> (f32, f32) {
    let bell = exp(-0.5 * x * x);
    let t = 1.0 / (1.0 + 0.327_591_1 * FRAC_1_SQRT_2 * x.abs());
    let series = t
        * (0.254_829_6
            + t * (-0.284_496_72 + t * (1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4))));
    (
        0.5 + (0.5 - 0.5 * series * bell).copysign(x),
        0.398_942_3 * bell,
    )
}

pub fn gelu(values: &mut [f32]) {
    vectorized!(_ => {
        for x in values {
            *x *= normal(*x).0;
        }
    });
}

/// Multiplies each of `gradients` by the slope of GELU at the matching one of `inputs`.
pub fn gelu_backward(inputs: &[f32], gradients: &mut [f32]) {
    vectorized!(_ => {
        for (gradient, &x) in gradients.iter_mut().zip(inputs) {
            let (cumulative, density) = normal(x);
            *gradient *= cumulative + x * density;
        }
    });
}

pub fn softmax(values: &mut [f32]) {
    vectorized!(simd => softmax_with(simd, values));
}

#[inline(always)]
pub(crate) fn softmax_with<S: Simd>(simd: S, values: &mut [f32]) {
    let (vectors, rest) = values.as_chunks();
    let mut lanes = f32x8::splat(simd, f32::MIN);
    for vector in vectors {
        lanes = lanes.max(f32x8::load_array_ref(simd, vector));
    }
    let largest = rest.iter().copied().fold(lanes.reduce_max(), f32::max);
    for x in values.iter_mut() {
        *x = exp(*x - largest);
    }
    let scale = sum(values).recip();
    for x in values {
        *x *= scale;
    }
}

#[inline(always)]
pub fn add(values: &mut [f32], others: &[f32]) {
    values
        .iter_mut()
        .zip(others)
        .for_each(|(value, other)| *value += other);
}

/// Sums in a fixed order of eight lanes, which the compiler may not choose by itself.
#[inline(always)]
fn sum_pairs(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += term(a[lane], b[lane]);
        }
    }
    lanes
        .into_iter()
        .chain(a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)))
        .sum()
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    sum_pairs(values, values, |x, _| x)
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    sum_pairs(a, b, |a, b| a * b)
}

/// Layer normalisation.
pub struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
}

impl Norm {
    pub const EPSILON: f32 = 1e-5;

    /// Gives `row` a mean of zero and a variance of one, and returns the factor that did it.
    #[inline(always)]
    pub fn standardize(row: &mut [f32]) -> f32 {
        let mean = sum(row) / row.len() as f32;
        row.iter_mut().for_each(|x| *x -= mean);
        let factor = (dot(row, row) / row.len() as f32 + Self::EPSILON)
            .sqrt()
            .recip();
        row.iter_mut().for_each(|x| *x *= factor);
        factor
    }

    pub fn apply(&self, values: &mut [f32]) {
        vectorized!(_ => {
            for row in values.chunks_mut(self.scale.len()) {
                Self::standardize(row);
                for ((x, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
                    *x = *x * scale + shift;
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_gelu_match_known_values() {
        for x in (0..500).map(|i| i as f32 * -0.1) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "at {x}");
        }
        let mut values = [-30.0, -1.0, 0.0, 0.5, 2.0];
        gelu(&mut values);
        for (value, exact) in values
            .into_iter()
            .zip([0.0, -0.158_655, 0.0, 0.345_731, 1.954_5])
        {
            assert!((value - exact).abs() < 1e-5, "{value} is not {exact}");
        }
    }
}
