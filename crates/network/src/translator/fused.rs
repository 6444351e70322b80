//! Whole layers as single steps of burn's graph, for training on the CPU.
//!
//! burn's own LSTM would record some twenty operations at each time step, and write a whole
//! gradient of the weights for each.

use burn::backend::flex::FlexTensor;
use burn::tensor::Tensor;
use emend_cpu::math;

use super::layers::FORGET_BIAS;
use crate::fast::{operation, values, view};
use crate::floats::{View, add_times, times};

/// Smaller gradients change nothing, and their products would be subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-12;

fn affine([input, weight, bias]: [&FlexTensor; 3], inputs: usize) -> Vec<f32> {
    let mut output = values(bias).repeat(values(input).len() / inputs);
    let weight = view(weight, inputs).transposed();
    add_times(&mut output, view(input, inputs), weight);
    output
}

pub fn linear(input: Tensor<2>, weight: Tensor<2>, bias: Tensor<2>) -> Tensor<2> {
    let [outputs, inputs] = weight.dims();
    operation([input, weight, bias], outputs, |[input, weight, bias]| {
        let output = affine([&input, &weight, &bias], inputs);
        (output, move |gradient: &[f32]| {
            let mut to_bias = vec![0.0; outputs];
            for row in gradient.chunks(outputs) {
                math::add(&mut to_bias, row);
            }
            let gradient = View::new(gradient, outputs);
            [
                times(gradient, view(&weight, inputs)),
                times(gradient.transposed(), view(&input, inputs)),
                to_bias,
            ]
        })
    })
}

/// The chance of one class for each row, after a linear layer and a softmax.
pub fn chance_of(tensors: [Tensor<2>; 3], classes: Vec<usize>) -> Tensor<2> {
    let [outputs, inputs] = tensors[1].dims();
    operation(tensors, 1, |[input, weight, bias]| {
        let mut excess = affine([&input, &weight, &bias], inputs);
        let mut chances = Vec::with_capacity(classes.len());
        for (row, class) in excess.chunks_mut(outputs).zip(classes) {
            math::softmax(row);
            chances.push(row[class]);
            row[class] -= 1.0;
        }
        (chances.clone(), move |gradient: &[f32]| {
            // The logits' gradient is `excess` with each row scaled. It is cheaper to scale the
            // narrow matrices that it meets.
            let factors: Vec<_> = std::iter::zip(gradient, &chances)
                .map(|(gradient, chance)| -gradient * chance)
                .map(|x| if x.abs() < NEGLIGIBLE { 0.0 } else { x })
                .collect();
            let scaled = |mut matrix: Vec<f32>| {
                for (row, factor) in matrix.chunks_mut(inputs).zip(&factors) {
                    row.iter_mut().for_each(|x| *x *= factor);
                }
                matrix
            };
            let excess = View::new(&excess, outputs);
            let input = scaled(values(&input).to_vec());
            [
                scaled(times(excess, view(&weight, inputs))),
                times(excess.transposed(), View::new(&input, inputs)),
                times(View::new(&factors, factors.len()), excess),
            ]
        })
    })
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// Several times as fast as the standard library's.
fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// The states of an LSTM. `projected` has a row for each of `sequences` at each time, time by time,
/// and a run of columns for the input, forget and output gates and for the candidate.
pub fn lstm(projected: Tensor<2>, recurrent: Tensor<2>, sequences: usize) -> Tensor<2> {
    let width = recurrent.dims()[1];
    operation([projected, recurrent], width, |[projected, recurrent]| {
        let by_input = recurrent.transpose(0, 1).to_contiguous();
        let trace = Trace::new(&projected, view(&by_input, 4 * width), sequences, width);
        let states = trace.states[trace.stride..].to_vec();
        (states, move |gradient: &[f32]| {
            trace.gradients(gradient, view(&recurrent, width))
        })
    })
}

/// What an LSTM's forward pass leaves for its backward pass.
struct Trace {
    width: usize,
    /// The number of states at one time.
    stride: usize,
    gates: Vec<f32>,
    /// These two begin with the zeros before the first time.
    states: Vec<f32>,
    cells: Vec<f32>,
    squashed_cells: Vec<f32>,
}

impl Trace {
    fn new(projected: &FlexTensor, by_input: View, sequences: usize, width: usize) -> Self {
        let mut gates = values(projected).to_vec();
        let (size, stride) = (gates.len() / 4, sequences * width);
        let [mut states, mut cells] = [(); 2].map(|()| vec![0.0; stride + size]);
        let mut squashed_cells = vec![0.0; size];
        for (time, gates) in gates.chunks_mut(4 * stride).enumerate() {
            let before = View::new(&states[time * stride..][..stride], width);
            add_times(gates, before, by_input);
            for (sequence, gates) in gates.chunks_mut(4 * width).enumerate() {
                let (doors, candidates) = gates.split_at_mut(3 * width);
                let forget = &mut doors[width..2 * width];
                forget.iter_mut().for_each(|x| *x += FORGET_BIAS);
                doors.iter_mut().for_each(|x| *x = sigmoid(*x));
                candidates.iter_mut().for_each(|x| *x = tanh(*x));
                for (unit, candidate) in candidates.iter().enumerate() {
                    let at = time * stride + sequence * width + unit;
                    cells[stride + at] = doors[width + unit] * cells[at] + doors[unit] * candidate;
                    squashed_cells[at] = tanh(cells[stride + at]);
                    states[stride + at] = doors[2 * width + unit] * squashed_cells[at];
                }
            }
        }
        Self {
            width,
            stride,
            gates,
            states,
            cells,
            squashed_cells,
        }
    }

    /// To the projected inputs, and to the recurrent weights.
    fn gradients(&self, gradient: &[f32], recurrent: View) -> [Vec<f32>; 2] {
        let (width, stride) = (self.width, self.stride);
        let (mut to_gates, mut to_cells) = (vec![0.0; self.gates.len()], vec![0.0; stride]);
        let mut to_states = vec![0.0; stride];
        for (time, to_gates) in to_gates.chunks_mut(4 * stride).enumerate().rev() {
            math::add(&mut to_states, &gradient[time * stride..][..stride]);
            for (sequence, to_gates) in to_gates.chunks_mut(4 * width).enumerate() {
                let (row, first) = (sequence * width, time * stride + sequence * width);
                let gates = &self.gates[4 * first..][..4 * width];
                for unit in 0..width {
                    let gate = |index: usize| gates[index * width + unit];
                    let (input, forget, output, candidate) = (gate(0), gate(1), gate(2), gate(3));
                    let squashed = self.squashed_cells[first + unit];
                    let to_state = to_states[row + unit];
                    let to_cell =
                        to_cells[row + unit] + to_state * output * (1.0 - squashed * squashed);
                    let to_forget = to_cell * self.cells[first + unit];
                    to_gates[unit] = to_cell * candidate * input * (1.0 - input);
                    to_gates[width + unit] = to_forget * forget * (1.0 - forget);
                    to_gates[2 * width + unit] = to_state * squashed * output * (1.0 - output);
                    to_gates[3 * width + unit] = to_cell * input * (1.0 - candidate * candidate);
                    to_cells[row + unit] = to_cell * forget;
                }
            }
            to_states = times(View::new(to_gates, 4 * width), recurrent);
        }
        let before = View::new(&self.states[..gradient.len()], width);
        let to_recurrent = times(View::new(&to_gates, 4 * width).transposed(), before);
        [to_gates, to_recurrent]
    }
}
