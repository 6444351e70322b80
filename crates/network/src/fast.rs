//! Operations with their own gradients, for training on the CPU.
//!
//! The frozen matrices need no gradient of their own, so both directions through them can use the
//! engine's integer product, which is several times as fast as a float one.

use std::fmt;
use std::sync::Arc;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::flex::FlexTensor;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use emend_cpu::math::{self, dot, sum};
use emend_cpu::{Matrix, Norm};

use crate::floats::{View, add_times, times};

/// So many rows of a gradient stay in the cache for all the products that read them.
const CACHED_ROWS: usize = 32;

/// A frozen matrix, rounded once for each direction.
pub struct Product {
    forward: Matrix,
    backward: Matrix,
}

impl Product {
    /// `values` hold a row of `inputs` weights for each output.
    pub fn new(values: &[f32], inputs: usize) -> Self {
        Self {
            forward: Matrix::new(values, inputs),
            backward: Matrix::from_transposed(values, inputs),
        }
    }
}

/// `input` through a frozen matrix, its low-rank difference and its bias, as one step of the graph.
///
/// burn's own would write, add and later sum three full-size tensors for each direction.
pub fn project(
    input: Tensor<2>,
    product: &Arc<Product>,
    [down, up, bias]: [Tensor<2>; 3],
) -> Tensor<2> {
    let ([rows, inputs], [outputs, rank]) = (input.dims(), up.dims());
    let product = Arc::clone(product);
    operation(
        [input, down, up, bias],
        outputs,
        |[input, down, up, bias]| {
            let narrow = times(view(&input, inputs), view(&down, inputs).transposed());
            let mut output = values(&bias).repeat(rows);
            add_times(
                &mut output,
                View::new(&narrow, rank),
                view(&up, rank).transposed(),
            );
            product.forward.add_product(values(&input), &mut output);
            (output, move |gradient: &[f32]| {
                let mut gradients = [rows * inputs, rank * inputs, rank * outputs, outputs]
                    .map(|size| vec![0.0; size]);
                let [to_input, to_down, to_up, to_bias] = &mut gradients;
                for first in (0..rows).step_by(CACHED_ROWS) {
                    let part = |columns| first * columns..rows.min(first + CACHED_ROWS) * columns;
                    let wide = View::new(&gradient[part(outputs)], outputs);
                    let to_narrow = times(wide, view(&up, rank));
                    let to_narrow = View::new(&to_narrow, rank);
                    add_times(
                        to_up,
                        wide.transposed(),
                        View::new(&narrow[part(rank)], rank),
                    );
                    for row in gradient[part(outputs)].chunks(outputs) {
                        math::add(to_bias, row);
                    }
                    add_times(&mut to_input[part(inputs)], to_narrow, view(&down, inputs));
                    add_times(
                        to_down,
                        to_narrow.transposed(),
                        View::new(&values(&input)[part(inputs)], inputs),
                    );
                }
                product.backward.add_product(gradient, to_input);
                gradients
            })
        },
    )
}

/// `input` times a constant `[inputs, outputs]`, which burn would copy for each direction.
pub fn times_constant(input: Tensor<2>, constant: &Tensor<2>) -> Tensor<2> {
    let [inputs, outputs] = constant.dims();
    let rows = constant.clone().transpose().try_into_primitive::<Flex>();
    let rows = rows.expect("the tensor is on the CPU").to_contiguous();
    operation([input], outputs, |[input]| {
        let output = times(view(&input, inputs), view(&rows, inputs).transposed());
        (output, move |gradient: &[f32]| {
            [times(View::new(gradient, outputs), view(&rows, inputs))]
        })
    })
}

pub fn view(tensor: &FlexTensor, columns: usize) -> View<'_> {
    View::new(values(tensor), columns)
}

pub fn gelu(input: Tensor<2>) -> Tensor<2> {
    let width = input.dims()[1];
    operation([input], width, |[input]| {
        let mut output = values(&input).to_vec();
        math::gelu(&mut output);
        (output, move |gradient: &[f32]| {
            let mut gradient = gradient.to_vec();
            math::gelu_backward(values(&input), &mut gradient);
            [gradient]
        })
    })
}

pub fn norm(input: Tensor<2>, scale: Tensor<2>, shift: Tensor<2>) -> Tensor<2> {
    let width = input.dims()[1];
    operation([input, scale, shift], width, |[input, scale, shift]| {
        let mut standard = values(&input).to_vec();
        let factors: Vec<f32> = standard.chunks_mut(width).map(Norm::standardize).collect();
        let mut output = Vec::with_capacity(standard.len());
        for row in standard.chunks(width) {
            output.extend(
                row.iter()
                    .zip(values(&scale))
                    .zip(values(&shift))
                    .map(|((x, scale), shift)| x * scale + shift),
            );
        }
        (output, move |gradient: &[f32]| {
            let (mut to_input, mut to_scale, mut to_shift) =
                (gradient.to_vec(), vec![0.0; width], vec![0.0; width]);
            for ((row, standard), factor) in to_input
                .chunks_mut(width)
                .zip(standard.chunks(width))
                .zip(&factors)
            {
                math::add(&mut to_shift, row);
                for ((gradient, to_scale), (x, scale)) in row
                    .iter_mut()
                    .zip(&mut to_scale)
                    .zip(standard.iter().zip(values(&scale)))
                {
                    *to_scale += *gradient * x;
                    *gradient *= scale;
                }
                let (mean, along) = (sum(row) / width as f32, dot(row, standard) / width as f32);
                row.iter_mut()
                    .zip(standard)
                    .for_each(|(gradient, x)| *gradient = factor * (*gradient - mean - x * along));
            }
            [to_input, to_scale, to_shift]
        })
    })
}

pub fn values(tensor: &FlexTensor) -> &[f32] {
    tensor.as_slice().expect("the tensor was made contiguous")
}

/// Takes the gradient of an output to those of the inputs.
type Pullback<const N: usize> = dyn Fn(&[f32]) -> [Vec<f32>; N] + Send + Sync;

#[derive(Clone)]
struct Recorded<const N: usize> {
    shapes: [[usize; 2]; N],
    pullback: Arc<Pullback<N>>,
}

impl<const N: usize> fmt::Debug for Recorded<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded")
            .field("shapes", &self.shapes)
            .finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Custom;

impl<const N: usize> Backward<Flex, N> for Custom {
    type State = Recorded<N>;

    fn backward(self, ops: Ops<Recorded<N>, N>, grads: &mut Gradients, _: &mut Checkpointer) {
        let gradient = grads.consume::<Flex>(&ops.node).to_contiguous();
        let gradients = (ops.state.pullback)(values(&gradient));
        for ((parent, gradient), shape) in
            ops.parents.into_iter().zip(gradients).zip(ops.state.shapes)
        {
            if let Some(parent) = parent {
                grads.register::<Flex>(
                    parent.id,
                    FlexTensor::from_data(TensorData::new(gradient, shape)),
                );
            }
        }
    }
}

/// Adds a step to burn's graph. Its output has the first input's rows, and `width` columns.
pub fn operation<const N: usize, P>(
    inputs: [Tensor<2>; N],
    width: usize,
    forward: impl FnOnce([FlexTensor; N]) -> (Vec<f32>, P),
) -> Tensor<2>
where
    P: Fn(&[f32]) -> [Vec<f32>; N] + Send + Sync + 'static,
{
    let shapes = inputs.each_ref().map(Tensor::dims);
    let inputs = inputs.map(|input| {
        input
            .autodiff()
            .try_into_primitive::<Autodiff<Flex>>()
            .expect("the tensor is on the CPU")
    });
    let (output, pullback) = forward(
        inputs
            .each_ref()
            .map(|input| input.primitive().to_contiguous()),
    );
    let output = FlexTensor::from_data(TensorData::new(output, [shapes[0][0], width]));
    let step = Backward::<Flex, N>::prepare::<NoCheckpointing>(
        Custom,
        inputs.each_ref().map(|input| input.node()),
    );
    Tensor::from_primitive::<Autodiff<Flex>>(match step.compute_bound().stateful() {
        OpsKind::Tracked(step) => step.finish(
            Recorded {
                shapes,
                pullback: Arc::new(pullback),
            },
            output,
        ),
        OpsKind::UnTracked(step) => step.finish(output),
    })
}
