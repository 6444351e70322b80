use crate::kernel::vectorized;
use crate::math::{add, dot, gelu, softmax};
use crate::{Linear, Norm};

/// Sequences laid end to end, without padding.
#[derive(Clone, Debug)]
pub struct Batch {
    /// A row for each subword.
    pub values: Vec<f32>,
    /// How many rows each sequence has.
    pub lengths: Vec<usize>,
}

/// A transformer layer that normalises after each residual sum, as BERT's do.
pub struct Layer {
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub attended: Linear,
    pub attention_norm: Norm,
    pub expand: Linear,
    pub contract: Linear,
    pub output_norm: Norm,
}

pub struct Encoder {
    pub attention_heads: usize,
    pub layers: Vec<Layer>,
}

impl Encoder {
    /// The hidden state of each row of the batch.
    pub fn forward(&self, batch: &Batch) -> Vec<f32> {
        let mut hidden = batch.values.clone();
        for layer in &self.layers {
            let attended = self.attend(layer, &hidden, &batch.lengths);
            add(&mut hidden, &layer.attended.forward(&attended));
            layer.attention_norm.apply(&mut hidden);
            let mut expanded = layer.expand.forward(&hidden);
            gelu(&mut expanded);
            add(&mut hidden, &layer.contract.forward(&expanded));
            layer.output_norm.apply(&mut hidden);
        }
        hidden
    }

    fn attend(&self, layer: &Layer, hidden: &[f32], lengths: &[usize]) -> Vec<f32> {
        let [queries, keys, values] =
            [&layer.query, &layer.key, &layer.value].map(|linear| linear.forward(hidden));
        let width = layer.query.bias.len();
        let size = width / self.attention_heads;
        let scale = (size as f32).sqrt().recip();
        let mut attended = vec![0.0; hidden.len()];
        vectorized(
            #[inline(always)]
            || {
                let mut first = 0;
                for &length in lengths {
                    let mut weights = vec![0.0; length];
                    for head in 0..self.attention_heads {
                        let part = |row: usize| {
                            let start = (first + row) * width + head * size;
                            start..start + size
                        };
                        for row in 0..length {
                            for (other, weight) in weights.iter_mut().enumerate() {
                                *weight = scale * dot(&queries[part(row)], &keys[part(other)]);
                            }
                            softmax(&mut weights);
                            for (other, weight) in weights.iter().enumerate() {
                                for (sum, value) in
                                    attended[part(row)].iter_mut().zip(&values[part(other)])
                                {
                                    *sum += weight * value;
                                }
                            }
                        }
                    }
                    first += length;
                }
            },
        );
        attended
    }
}
