use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use crate::kernel::{Kernel, MOST_COLUMNS};
use crate::rounding::{Quad, RUN_QUADS, Rounded, Rounding, RowScale, WEIGHT_LIMITS, WEIGHT_OFFSET};
use crate::vectors::{LANES, UNIT, vectorized};

/// A vector that crossed a cache line would take two loads.
const LINE_BYTES: usize = 64;

/// Weights in seven bits with a scale and a bias for each output, packed for one kernel.
pub struct Matrix {
    kernel: Kernel,
    inputs: usize,
    outputs: usize,
    quads: Vec<u32>,
    /// Where in `quads` the panels are. They start on a cache line.
    panels: Range<usize>,
    /// The last panel's spare outputs have a scale and a bias too.
    pub(crate) scales: Vec<f32>,
    pub(crate) bias: Vec<f32>,
}

impl Matrix {
    /// Rounds a matrix whose rows `fill_row` writes, one for each output. It has no bias.
    pub fn from_rows(
        outputs: usize,
        inputs: usize,
        fill_row: impl FnMut(usize, &mut [f32]),
    ) -> Self {
        Self::for_kernel(Kernel::available()[0], outputs, inputs, fill_row)
    }

    pub fn for_kernel(
        kernel: Kernel,
        outputs: usize,
        inputs: usize,
        mut fill_row: impl FnMut(usize, &mut [f32]),
    ) -> Self {
        let (mut matrix, mut row) = (Self::blank(kernel, outputs, inputs), Vec::new());
        let (columns, panel_size) = (kernel.columns, matrix.panel_size());
        for output in 0..outputs {
            row.resize(inputs, 0.0);
            fill_row(output, &mut row);
            let places =
                &mut matrix.panels_mut()[output / columns * panel_size + output % columns..];
            matrix.scales[output] = pack_row(&mut row, places, columns);
        }
        matrix
    }

    pub(crate) fn blank(kernel: Kernel, outputs: usize, inputs: usize) -> Self {
        let padded = outputs.next_multiple_of(kernel.columns);
        let size = padded * inputs.div_ceil(UNIT) * RUN_QUADS;
        let quads = vec![0; size + LINE_BYTES / size_of::<Quad>()];
        let first = quads.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<Quad>();
        Self {
            kernel,
            inputs,
            outputs,
            quads,
            panels: first..first + size,
            scales: vec![0.0; padded],
            bias: vec![0.0; padded],
        }
    }

    pub(crate) fn panels(&self) -> &[u32] {
        &self.quads[self.panels.clone()]
    }

    pub(crate) fn panels_mut(&mut self) -> &mut [u32] {
        &mut self.quads[self.panels.clone()]
    }

    fn panel_size(&self) -> usize {
        self.inputs.div_ceil(UNIT) * RUN_QUADS * self.kernel.columns
    }

    /// Rounds `values`, which hold a row of `inputs` weights for each output.
    pub fn new(values: &[f32], inputs: usize) -> Self {
        Self::from_rows(values.len() / inputs, inputs, |output, row| {
            row.copy_from_slice(&values[output * inputs..][..inputs])
        })
    }

    /// Rounds `values`, which hold a row of `outputs` weights for each input.
    pub fn from_transposed(values: &[f32], outputs: usize) -> Self {
        Self::from_rows(outputs, values.len() / outputs, |output, row| {
            for (weight, value) in row.iter_mut().zip(values[output..].iter().step_by(outputs)) {
                *weight = *value;
            }
        })
    }

    #[must_use]
    pub fn with_bias(mut self, bias: &[f32]) -> Self {
        self.bias[..self.outputs].copy_from_slice(bias);
        self
    }

    pub(crate) fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// A row of outputs for each row of `input`.
    pub fn multiply(&self, input: &[f32]) -> Vec<f32> {
        let mut result = vec![0.0; input.len() / self.inputs * self.outputs];
        self.write_product(input, &mut result);
        result
    }

    /// Adds the outputs for each row of `input` to that row of `result`.
    pub fn add_product(&self, input: &[f32], result: &mut [f32]) {
        self.round_and_run(input, result, true);
    }

    pub fn write_product(&self, input: &[f32], result: &mut [f32]) {
        self.round_and_run(input, result, false);
    }

    fn round_and_run(&self, input: &[f32], result: &mut [f32], adds: bool) {
        thread_local!(static ROUNDED: RefCell<Rounded> = RefCell::default());
        let results = result.chunks_mut(Rounded::BEST_ROWS * self.outputs);
        for (input, result) in input.chunks(Rounded::BEST_ROWS * self.inputs).zip(results) {
            ROUNDED.with_borrow_mut(|rounded| self.run(rounded.set(input, self), result, adds));
        }
    }

    pub(crate) fn add_to(&self, input: &Rounded, result: &mut [f32]) {
        self.run(input, result, true);
    }

    pub(crate) fn write_to(&self, input: &Rounded, result: &mut [f32]) {
        self.run(input, result, false);
    }

    fn run(&self, input: &Rounded, result: &mut [f32], adds: bool) {
        let columns = self.kernel.columns;
        let panels = bytemuck::cast_slice(self.panels()).chunks_exact(self.panel_size());
        let mut sums = [0; Rounded::BEST_ROWS * MOST_COLUMNS];
        let sums = &mut sums[..input.scales.len() * columns];
        for (first, panel) in (0..self.outputs).step_by(columns).zip(panels) {
            self.kernel.multiply(panel, input, sums);
            vectorized!(simd => self.finish(simd, sums, &input.scales, first, result, adds));
        }
    }

    /// Scales the sums of the panel whose outputs start at `first`, and adds the bias.
    #[inline(always)]
    fn finish<S: Simd>(
        &self,
        simd: S,
        sums: &[i32],
        rows: &[RowScale],
        first: usize,
        result: &mut [f32],
        adds: bool,
    ) {
        let columns = self.kernel.columns;
        for column in (first..self.outputs.min(first + columns)).step_by(LANES) {
            let scales = f32x8::from_slice(simd, &self.scales[column..][..LANES]);
            let bias = f32x8::from_slice(simd, &self.bias[column..][..LANES]);
            for (index, row) in rows.iter().enumerate() {
                let sums = &sums[index * columns + column - first..][..LANES];
                let sums: f32x8<S> = i32x8::from_slice(simd, sums).to_float();
                let values = sums * scales * row.step + bias;
                let result = &mut result[index * self.outputs..][column..self.outputs];
                match result.first_chunk_mut() {
                    Some(old) if adds => (values + f32x8::load_array(simd, *old)).store_array(old),
                    Some(old) => values.store_array(old),
                    None => {
                        for (old, value) in result.iter_mut().zip(values.to_array()) {
                            *old = if adds { value + *old } else { value };
                        }
                    }
                }
            }
        }
    }
}

/// Rounds one output's weights into every `stride`th quad, and returns their scale.
// A browser optimises a function only between calls, so one long call would stay slow.
#[inline(never)]
fn pack_row(row: &mut Vec<f32>, places: &mut [u32], stride: usize) -> f32 {
    vectorized!(simd => pack_with(simd, row, places, stride))
}

#[inline(always)]
fn pack_with<S: Simd>(simd: S, row: &mut Vec<f32>, places: &mut [u32], stride: usize) -> f32 {
    let rounding = Rounding::new(simd, row, &WEIGHT_LIMITS);
    for (run, places) in rounding
        .runs
        .iter()
        .zip(places.chunks_mut(RUN_QUADS * stride))
    {
        let (quads, _) = rounding.round(simd, run, WEIGHT_OFFSET);
        for (index, quad) in quads.into_iter().enumerate() {
            places[index * stride] = bytemuck::cast(quad);
        }
    }
    rounding.step
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::dot;

    #[test]
    fn the_product_is_close_to_the_exact_one_despite_outliers() {
        let (rows, inputs, outputs) = (77, 300, 21);
        let noise = |count: usize, rate: f32| {
            let values = (0..count).map(|i| ((i * i % 1009) as f32 * rate).sin());
            values.collect::<Vec<_>>()
        };
        let (mut input, weights) = (noise(rows * inputs, 0.7), noise(outputs * inputs, 1.3));
        input.iter_mut().step_by(inputs).for_each(|x| *x = 30.0);
        let bias = noise(outputs, 2.1);
        let matrix = Matrix::new(&weights, inputs).with_bias(&bias);
        let product = matrix.multiply(&input);
        let exact = input.chunks(inputs).flat_map(|row| {
            let sums = weights.chunks(inputs).zip(&bias);
            sums.map(|(weights, bias)| dot(row, weights) + bias)
        });
        let errors: Vec<_> = exact.zip(&product).map(|(a, b)| a - b).collect();
        assert_eq!(errors.len(), rows * outputs);
        let error = (dot(&errors, &errors) / dot(&product, &product)).sqrt();
        assert!(error < 0.025, "{error}");
    }
}
