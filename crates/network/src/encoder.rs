use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::activation::{gelu, softmax};
use burn::tensor::{Device, Tensor};
use emend_cpu::{Batch, Norm};
use emend_model::{Architecture, Weights};

#[cfg(feature = "train")]
use crate::fast;
use crate::tensors::tensor;
use crate::{Parameters, upload};

/// A matrix that training leaves alone.
pub(crate) enum Frozen {
    /// `[inputs, outputs]`
    Float(Box<Tensor<2>>),
    #[cfg(feature = "train")]
    Integer(Arc<fast::Product>),
}

/// `[inputs, outputs]`, from `values` that hold a row of `inputs` weights for each output.
pub(crate) fn matrix(values: Vec<f32>, inputs: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / inputs, inputs];
    tensor(values, shape, device).transpose()
}

/// Weights on a device. Cloning shares them.
#[derive(Clone)]
pub struct Network {
    pub(crate) architecture: Architecture,
    pub(crate) device: Device,
    pub(crate) frozen: Arc<BTreeMap<String, Frozen>>,
    pub(crate) parameters: Parameters,
    /// Whether GELU and normalisation take the fused CPU path.
    #[cfg(feature = "train")]
    pub(crate) fused: bool,
}

/// A batch is padded to this length at least, and to powers of two in both directions, so that a
/// GPU compiles its shaders for few shapes.
const SHORTEST: usize = 16;

impl Network {
    pub fn new(weights: &Weights, device: &Device) -> Self {
        Self::with_frozen(weights, device, |values, inputs| {
            Frozen::Float(Box::new(matrix(values, inputs, device)))
        })
    }

    pub(crate) fn with_frozen(
        weights: &Weights,
        device: &Device,
        freeze: impl Fn(Vec<f32>, usize) -> Frozen,
    ) -> Self {
        let frozen = weights
            .architecture
            .projections()
            .map(|(name, [_, inputs])| {
                let matrix = freeze(weights.frozen[&name].to_floats(), inputs);
                (name, matrix)
            });
        Self {
            architecture: weights.architecture,
            device: device.clone(),
            frozen: Arc::new(frozen.collect()),
            parameters: upload(&weights.trained, device),
            #[cfg(feature = "train")]
            fused: false,
        }
    }

    /// The hidden state of each row of the batch, as [`emend_cpu::Encoder::forward`] gives it.
    pub async fn forward(&self, batch: &Batch) -> Result<Vec<f32>, String> {
        let width = self.architecture.width;
        let longest = batch.lengths.iter().copied().fold(SHORTEST, usize::max);
        let (padded, mut lengths) = (longest.next_power_of_two(), batch.lengths.clone());
        lengths.resize(lengths.len().next_power_of_two(), 0);
        let mut values = vec![0.0; lengths.len() * padded * width];
        let mut rest = batch.values.as_slice();
        for (rows, length) in values.chunks_mut(padded * width).zip(&batch.lengths) {
            let sequence;
            (sequence, rest) = rest.split_at(length * width);
            rows[..sequence.len()].copy_from_slice(sequence);
        }
        let hidden = self.encode(
            tensor(values, [lengths.len() * padded, width], &self.device),
            &lengths,
        );
        let data = hidden
            .into_data_async()
            .await
            .map_err(|error| error.to_string())?;
        let sequences = data
            .as_slice::<f32>()
            .map_err(|error| error.to_string())?
            .chunks(padded * width);
        Ok(sequences
            .zip(&batch.lengths)
            .flat_map(|(rows, length)| &rows[..length * width])
            .copied()
            .collect())
    }

    /// Runs the layers over `[sequences × padded length, width]`.
    pub(crate) fn encode(&self, mut hidden: Tensor<2>, lengths: &[usize]) -> Tensor<2> {
        let padded = hidden.dims()[0] / lengths.len();
        let mask = lengths
            .iter()
            .flat_map(|&length| (0..padded).map(move |key| if key < length { 0.0 } else { -1e4 }));
        let mask = tensor(mask.collect(), [lengths.len(), 1, 1, padded], &self.device);
        for layer in 0..self.architecture.layers {
            let project =
                |name: &str, input| self.project(&format!("layers.{layer}.{name}"), input);
            let norm = |name: &str, input| self.norm(&format!("layers.{layer}.{name}"), input);
            let attended = self.attend(
                ["query", "key", "value"].map(|name| project(name, hidden.clone())),
                &mask,
            );
            hidden = norm("attention_norm", project("attended", attended) + hidden);
            let expanded = self.gelu(project("expand", hidden.clone()));
            hidden = norm("output_norm", project("contract", expanded) + hidden);
        }
        hidden
    }

    fn attend(&self, projected: [Tensor<2>; 3], mask: &Tensor<4>) -> Tensor<2> {
        let [sequences, _, _, length] = mask.dims();
        let Architecture {
            width,
            attention_heads,
            ..
        } = self.architecture;
        let size = width / attention_heads;
        // [sequences, heads, length, size]
        let [queries, keys, values] = projected.map(|rows| {
            rows.reshape([sequences, length, attention_heads, size])
                .swap_dims(1, 2)
        });
        let scores = queries
            .matmul(keys.swap_dims(2, 3))
            .mul_scalar((size as f32).sqrt().recip())
            + mask.clone();
        softmax(scores, 3)
            .matmul(values)
            .swap_dims(1, 2)
            .reshape([sequences * length, width])
    }

    /// A frozen matrix, its low-rank difference and its bias.
    fn project(&self, name: &str, input: Tensor<2>) -> Tensor<2> {
        let [down, up, bias] = ["down", "up", "bias"].map(|part| self.parameter(name, part));
        match &self.frozen[name] {
            Frozen::Float(weights) => {
                let difference = input
                    .clone()
                    .matmul(down.transpose())
                    .matmul(up.transpose());
                input.matmul(Tensor::clone(weights)) + difference + bias
            }
            #[cfg(feature = "train")]
            Frozen::Integer(product) => fast::project(input, product, [down, up, bias]),
        }
    }

    pub(crate) fn parameter(&self, name: &str, part: &str) -> Tensor<2> {
        self.parameters[&format!("{name}.{part}")].clone()
    }

    pub(crate) fn gelu(&self, input: Tensor<2>) -> Tensor<2> {
        #[cfg(feature = "train")]
        if self.fused {
            return fast::gelu(input);
        }
        gelu(input)
    }

    pub(crate) fn norm(&self, name: &str, input: Tensor<2>) -> Tensor<2> {
        let (scale, shift) = (self.parameter(name, "scale"), self.parameter(name, "shift"));
        #[cfg(feature = "train")]
        if self.fused {
            return fast::norm(input, scale, shift);
        }
        let centred = input.clone() - input.mean_dim(1);
        let deviation = centred
            .clone()
            .square()
            .mean_dim(1)
            .add_scalar(Norm::EPSILON)
            .sqrt();
        centred / deviation * scale + shift
    }
}
