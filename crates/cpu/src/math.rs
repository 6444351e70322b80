//! Element-wise functions, written so that the compiler can vectorise them.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use crate::kernel::vectorized;

const LANES: usize = 8;

/// Adding this pushes a float's fraction out, and leaves the nearest integer in its low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The nearest integer, for magnitudes below 2²². Unlike `as`, it needs no branch to saturate.
#[inline(always)]
pub(crate) fn round(x: f32) -> i32 {
    ((x + ROUNDER).to_bits() as i32).wrapping_sub(ROUNDER.to_bits() as i32)
}

/// eˣ for x ≤ 0, within four parts in a million.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let x = if x < -80.0 { -80.0 } else { x };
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
    vectorized(
        #[inline(always)]
        || {
            for x in values {
                *x *= normal(*x).0;
            }
        },
    );
}

/// Multiplies each of `gradients` by the slope of GELU at the matching one of `inputs`.
pub fn gelu_backward(inputs: &[f32], gradients: &mut [f32]) {
    vectorized(
        #[inline(always)]
        || {
            for (gradient, &x) in gradients.iter_mut().zip(inputs) {
                let (cumulative, density) = normal(x);
                *gradient *= cumulative + x * density;
            }
        },
    );
}

pub fn softmax(values: &mut [f32]) {
    let largest = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    values.iter_mut().for_each(|x| *x = exp(*x - largest));
    let scale = sum(values).recip();
    values.iter_mut().for_each(|x| *x *= scale);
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

#[inline(always)]
pub(crate) fn largest_magnitude(values: &[f32]) -> f32 {
    // Without their signs, floats order as their bits do, and integers vectorise freely.
    f32::from_bits(
        values
            .iter()
            .fold(0, |largest, x| largest.max(x.abs().to_bits())),
    )
}

/// Layer normalisation.
pub struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
}

impl Norm {
    pub const EPSILON: f32 = 1e-5;

    /// Gives `row` a mean of zero and a variance of one, and returns the factor that did it.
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
        for row in values.chunks_mut(self.scale.len()) {
            Self::standardize(row);
            for ((x, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
                *x = *x * scale + shift;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_gelu_match_known_values() {
        for x in (0..800).map(|i| i as f32 * -0.1) {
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
