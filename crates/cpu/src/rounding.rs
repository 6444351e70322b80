//! Rounds inputs and weights to bytes whose products every instruction set can sum exactly.
//!
//! Without a dot-product instruction, the fastest way to multiply bytes adds them in 16 bits: the
//! first two of each four inputs in one number, and the last two in another. So both sides limit
//! the length of each such half of a [`Run`], and by Cauchy and Schwarz no sum can overflow.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i32x8};

use crate::Matrix;
use crate::math::ROUNDER;
use crate::rotation::rotate;
use crate::vectors::{LANES, UNIT, load_unit, vectorized};

/// Four neighbouring inputs, or one output's weights for them.
pub type Quad = [i8; 4];

/// How many quads are summed in 16 bits.
pub const RUN_QUADS: usize = UNIT / 4;

/// The instructions want one side to be seven bits with no sign, so weights have this added.
pub const WEIGHT_OFFSET: i8 = 64;

pub struct Limits {
    value: f32,
    /// Of half a run, before rounding, which can add the root of eight.
    length: f32,
}

pub const WEIGHT_LIMITS: Limits = Limits {
    value: 63.0,
    length: 135.0,
};

const INPUT_LIMITS: Limits = Limits {
    value: 127.0,
    length: i16::MAX as f32 / (WEIGHT_LIMITS.length + 3.0) - 3.0,
};

/// A rotated row, and the size of the steps that it is rounded to.
pub struct Rounding<'a> {
    pub runs: &'a [[f32; UNIT]],
    inverse: f32,
    /// What a step stands for, in the row as it was.
    pub step: f32,
}

impl<'a> Rounding<'a> {
    /// Pads `row` with zeros to whole runs, and rotates it.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, row: &'a mut Vec<f32>, limits: &Limits) -> Self {
        row.resize(row.len().next_multiple_of(UNIT), 0.0);
        let runs = row.as_chunks_mut().0;
        let stretch = rotate(simd, runs);
        let zero = f32x8::splat(simd, 0.0);
        let (mut largest, mut longest) = (zero, 0f32);
        for run in &*runs {
            let (mut sums, mut most) = (zero, zero);
            for vector in load_unit(simd, run) {
                let squares = vector * vector;
                (sums, most) = (sums + squares, most.max(squares));
            }
            let (low, high) = sums.split();
            let [a, b, c, d] = (low + high).to_array();
            (largest, longest) = (largest.max(most), longest.max((a + b).max(c + d)));
        }
        // The floor keeps the inverse finite for a row of zeros.
        let step = (largest.reduce_max().sqrt() / limits.value)
            .max(longest.sqrt() / limits.length)
            .max(1e-15);
        Self {
            runs,
            inverse: step.recip(),
            step: step / stretch,
        }
    }

    /// One of the runs in steps plus `offset`, and the sum of each of its halves.
    #[inline(always)]
    pub fn round<S: Simd>(&self, simd: S, run: &[f32; UNIT], offset: i8) -> (Quads, [i32; 2]) {
        let zero = ROUNDER.to_bits() as i32 - i32::from(offset);
        let mut sums = i32x8::splat(simd, 0);
        let mut steps = [sums; LANES];
        for (steps, vector) in steps.iter_mut().zip(load_unit(simd, run)) {
            *steps = (vector * self.inverse + ROUNDER).bitcast::<i32x8<S>>() - zero;
            sums += *steps;
        }
        let mut bytes = [[0; UNIT / 2]; 2];
        for (bytes, [a, b, c, d]) in bytes.iter_mut().zip(steps.as_chunks().0) {
            let halves = [a.saturating_narrow(*b), c.saturating_narrow(*d)];
            let narrow: i8x32<S> = halves[0].saturating_narrow(halves[1]);
            narrow.store_array(bytes);
        }
        let (low, high) = sums.split();
        let [a, b, c, d] = (low + high).to_array();
        (bytemuck::cast(bytes), [a + b, c + d])
    }
}

type Quads = [Quad; RUN_QUADS];

/// A stretch of one row's inputs.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub struct Run {
    pub quads: Quads,
    /// Sums that start from these cancel [`WEIGHT_OFFSET`] in each half. They may wrap around.
    pub starts: [i16; 2],
}

#[derive(Clone, Copy, Default)]
pub struct RowScale {
    pub step: f32,
    /// Cancels [`WEIGHT_OFFSET`] in a 32-bit sum over the whole row.
    pub start: i32,
}

/// Rows of inputs, ready for matrices of one width and kernel. Its memory is kept from use to use.
#[derive(Default)]
pub struct Rounded {
    /// For each tile of rows, the first run of each row, then the second.
    pub(crate) runs: Vec<Run>,
    pub(crate) scales: Vec<RowScale>,
    row: Vec<f32>,
}

impl Rounded {
    /// This many rows stay in the second-level cache while the weights stream past.
    pub const BEST_ROWS: usize = 72;

    /// This many rows are whole tiles for nearly every kernel.
    pub const TILE_ROWS: usize = 12;

    pub fn set(&mut self, values: &[f32], matrix: &Matrix) -> &Self {
        self.set_through(values, matrix, |_| {})
    }

    /// Passes each row through `change` first, while it is in the first-level cache.
    pub fn set_through(
        &mut self,
        values: &[f32],
        matrix: &Matrix,
        change: fn(&mut [f32]),
    ) -> &Self {
        let Self { runs, scales, row } = self;
        let (width, tile_rows) = (matrix.inputs(), matrix.kernel().rows);
        let tile_size = tile_rows * width.div_ceil(UNIT);
        let tiles = (values.len() / width).div_ceil(tile_rows);
        runs.resize(tiles * tile_size, Run::default());
        scales.clear();
        for (number, values) in values.chunks_exact(width).enumerate() {
            row.clear();
            row.extend_from_slice(values);
            change(row);
            let runs = &mut runs[number / tile_rows * tile_size + number % tile_rows..];
            scales.push(vectorized!(simd => round_inputs(simd, row, runs, tile_rows)));
        }
        self
    }
}

/// Rounds a row into every `stride`th of `runs`.
#[inline(always)]
fn round_inputs<S: Simd>(simd: S, row: &mut Vec<f32>, runs: &mut [Run], stride: usize) -> RowScale {
    let rounding = Rounding::new(simd, row, &INPUT_LIMITS);
    let mut start = 0;
    for (index, values) in rounding.runs.iter().enumerate() {
        let (quads, sums) = rounding.round(simd, values, 0);
        let [first, last] = sums.map(|sum| -i32::from(WEIGHT_OFFSET) * sum);
        let starts = [first as i16, last as i16];
        runs[index * stride] = Run { quads, starts };
        start += first + last;
    }
    RowScale {
        step: rounding.step,
        start,
    }
}
