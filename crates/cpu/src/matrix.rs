use crate::kernel::{self, PANEL, PANELS_AT_ONCE, Weights, vectorized};
use crate::math::{largest_magnitude, round};

/// Inputs are rounded to this many steps each side of zero, at 13 bits. That is no slower than 8
/// on these instructions, and fine enough for the outliers in a transformer's activations.
const INPUT_STEPS: f32 = 4095.0;
const WEIGHT_STEPS: f32 = 127.0;

/// This many rounded input rows stay in the second-level cache while the weights stream past.
const ROWS_AT_ONCE: usize = 48;

/// Weights in 8 bits, with a scale for each output.
pub struct Matrix {
    inputs: usize,
    panels: Vec<Weights>,
    scales: Vec<f32>,
}

impl Matrix {
    /// With more inputs, a sum could overflow 32 bits.
    pub const MOST_INPUTS: usize = 4096;

    /// Rounds a matrix whose rows `fill_row` writes, one for each output.
    ///
    /// # Panics
    /// If `inputs` is zero, odd or over [`Self::MOST_INPUTS`].
    pub fn from_rows(
        outputs: usize,
        inputs: usize,
        mut fill_row: impl FnMut(usize, &mut [f32]),
    ) -> Self {
        assert!(inputs.is_multiple_of(2) && (2..=Self::MOST_INPUTS).contains(&inputs));
        let pairs = inputs / 2;
        let count = outputs.div_ceil(PANEL).next_multiple_of(PANELS_AT_ONCE);
        let mut panels = vec![[[0; 2]; PANEL]; count * pairs];
        let (mut row, mut rounded) = (vec![0.0; inputs], vec![[0; 2]; pairs]);
        let scales = (0..outputs)
            .map(|output| {
                fill_row(output, &mut row);
                let scale = quantize(&row, WEIGHT_STEPS, rounded.as_flattened_mut(), |step| {
                    step as i8
                });
                for (weights, pair) in panels[output / PANEL * pairs..].iter_mut().zip(&rounded) {
                    weights[output % PANEL] = *pair;
                }
                scale
            })
            .collect();
        Self {
            inputs,
            panels,
            scales,
        }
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

    pub fn outputs(&self) -> usize {
        self.scales.len()
    }

    /// A row of outputs for each row of `input`.
    pub fn multiply(&self, input: &[f32]) -> Vec<f32> {
        let mut result = vec![0.0; input.len() / self.inputs * self.outputs()];
        self.add_product(input, &mut result);
        result
    }

    /// Adds the outputs for each row of `input` to that row of `result`.
    pub fn add_product(&self, input: &[f32], result: &mut [f32]) {
        const COLUMNS: usize = PANEL * PANELS_AT_ONCE;
        let (pairs, outputs) = (self.inputs / 2, self.outputs());
        let mut rounded = vec![[0i16; 2]; input.len().min(ROWS_AT_ONCE * self.inputs) / 2];
        let mut row_scales = [0.0; ROWS_AT_ONCE];
        let mut sums = [[0; PANEL]; ROWS_AT_ONCE * PANELS_AT_ONCE];
        for (input, result) in input
            .chunks(ROWS_AT_ONCE * self.inputs)
            .zip(result.chunks_mut(ROWS_AT_ONCE * outputs))
        {
            let rows = input.len() / self.inputs;
            for ((row, rounded), scale) in input
                .chunks(self.inputs)
                .zip(rounded.chunks_mut(pairs))
                .zip(&mut row_scales)
            {
                *scale = quantize(row, INPUT_STEPS, rounded.as_flattened_mut(), |step| {
                    step as i16
                });
            }
            let sums = &mut sums[..rows * PANELS_AT_ONCE];
            for (index, (panels, scales)) in self
                .panels
                .chunks(pairs * PANELS_AT_ONCE)
                .zip(self.scales.chunks(COLUMNS))
                .enumerate()
            {
                kernel::multiply(panels, &rounded[..rows * pairs], sums);
                vectorized(
                    #[inline(always)]
                    || {
                        for (row, result) in result.chunks_mut(outputs).enumerate() {
                            let parts = result[index * COLUMNS..]
                                .chunks_mut(PANEL)
                                .zip(scales.chunks(PANEL));
                            for (panel, (values, scales)) in parts.enumerate() {
                                add_scaled(
                                    values,
                                    &sums[panel * rows + row],
                                    scales,
                                    row_scales[row],
                                );
                            }
                        }
                    },
                );
            }
        }
    }
}

#[inline(always)]
fn add_scaled(values: &mut [f32], sums: &[i32; PANEL], scales: &[f32], row_scale: f32) {
    // A whole panel has a length that the compiler knows, and so becomes two vector operations.
    if let (Some(values), Some(scales)) = (
        values.first_chunk_mut::<PANEL>(),
        scales.first_chunk::<PANEL>(),
    ) {
        *values = std::array::from_fn(|i| values[i] + sums[i] as f32 * scales[i] * row_scale);
        return;
    }
    for ((value, &sum), scale) in values.iter_mut().zip(sums).zip(scales) {
        *value += sum as f32 * scale * row_scale;
    }
}

/// Rounds `values` to `steps` each side of zero, and returns the size of a step.
fn quantize<T>(values: &[f32], steps: f32, rounded: &mut [T], narrow: impl Fn(i32) -> T) -> f32 {
    vectorized(
        #[inline(always)]
        || {
            // The floor keeps the inverse finite for a row of zeros.
            let step = largest_magnitude(values).max(1e-30) / steps;
            let inverse = step.recip();
            for (rounded, value) in rounded.iter_mut().zip(values) {
                *rounded = narrow(round(value * inverse));
            }
            step
        },
    )
}

/// A matrix and a bias.
pub struct Linear {
    pub matrix: Matrix,
    pub bias: Vec<f32>,
}

impl Linear {
    pub fn forward(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.bias.repeat(input.len() / self.matrix.inputs);
        self.matrix.add_product(input, &mut output);
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_is_close_to_the_exact_one() {
        let (rows, inputs, outputs) = (53, 64, 21);
        let wave = |count: usize, rate: f32| {
            (0..count)
                .map(|i| (i as f32 * rate).sin())
                .collect::<Vec<_>>()
        };
        let (input, weights) = (wave(rows * inputs, 0.7), wave(outputs * inputs, 1.3));
        let product = Matrix::new(&weights, inputs).multiply(&input);
        assert_eq!(product.len(), rows * outputs);
        for (index, value) in product.iter().enumerate() {
            let row = &input[index / outputs * inputs..][..inputs];
            let exact: f32 = row
                .iter()
                .zip(&weights[index % outputs * inputs..])
                .map(|(x, w)| x * w)
                .sum();
            assert!((value - exact).abs() < 0.06, "{value} is not {exact}");
        }
    }

    #[test]
    fn the_widest_product_does_not_overflow() {
        let ones = vec![1.0; Matrix::MOST_INPUTS];
        let product = Matrix::new(&ones, ones.len()).multiply(&ones);
        assert!((product[0] - Matrix::MOST_INPUTS as f32).abs() < 0.01);
    }
}
