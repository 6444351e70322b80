use std::cell::RefCell;

use crate::attention::Attention;
use crate::math::gelu;
use crate::rounding::Rounded;
use crate::{Matrix, Norm};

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
    pub query: Matrix,
    pub key: Matrix,
    pub value: Matrix,
    pub attended: Matrix,
    pub attention_norm: Norm,
    pub expand: Matrix,
    pub contract: Matrix,
    pub output_norm: Norm,
}

pub struct Encoder {
    pub attention_heads: usize,
    pub layers: Vec<Layer>,
}

/// Each thread keeps one, so that a pass allocates nothing but its result.
#[derive(Default)]
struct Workspace {
    rounded: Rounded,
    /// Queries, keys and values.
    projected: [Vec<f32>; 3],
    attention: Attention,
    expanded: Vec<f32>,
}

impl Encoder {
    /// The hidden state of each row of the batch.
    pub fn forward(&self, batch: &Batch) -> Vec<f32> {
        thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::default());
        let mut hidden = batch.values.clone();
        WORKSPACE.with_borrow_mut(|workspace| {
            for layer in &self.layers {
                workspace.project(layer, &hidden);
                workspace.attend(layer.query.outputs(), self.attention_heads, &batch.lengths);
                workspace.feed_forward(layer, &mut hidden);
            }
        });
        hidden
    }
}

/// How many values go through the matrices together. Even shares avoid a last pass over all the
/// weights for a row or two.
fn share(values: usize, width: usize) -> usize {
    let rows = (values / width).max(1);
    let passes = rows.div_ceil(Rounded::BEST_ROWS);
    rows.div_ceil(passes).next_multiple_of(Rounded::TILE_ROWS) * width
}

impl Workspace {
    fn project(&mut self, layer: &Layer, hidden: &[f32]) {
        let width = layer.query.inputs();
        let share = share(hidden.len(), width);
        for (index, rows) in hidden.chunks(share).enumerate() {
            let input = self.rounded.set(rows, &layer.query);
            let matrices = [&layer.query, &layer.key, &layer.value];
            for (matrix, projected) in matrices.into_iter().zip(&mut self.projected) {
                projected.resize(hidden.len(), 0.0);
                matrix.write_to(input, &mut projected[index * share..]);
            }
        }
    }

    fn attend(&mut self, width: usize, heads: usize, lengths: &[usize]) {
        let mut start = 0;
        for length in lengths {
            let projected = self.projected.each_mut();
            let sequence = projected.map(|rows| &mut rows[start..][..length * width]);
            self.attention.apply(sequence, width, heads);
            start += length * width;
        }
    }

    /// All that follows attention, for as many rows at a time as stay in the cache.
    fn feed_forward(&mut self, layer: &Layer, hidden: &mut [f32]) {
        let (width, wide) = (layer.expand.inputs(), layer.expand.outputs());
        let share = share(hidden.len(), width);
        let (rounded, expanded) = (&mut self.rounded, &mut self.expanded);
        for (rows, attended) in hidden
            .chunks_mut(share)
            .zip(self.projected[0].chunks(share))
        {
            layer
                .attended
                .add_to(rounded.set(attended, &layer.attended), rows);
            layer.attention_norm.apply(rows);
            expanded.resize(rows.len() / width * wide, 0.0);
            layer
                .expand
                .write_to(rounded.set(rows, &layer.expand), expanded);
            let activated = rounded.set_through(expanded, &layer.contract, gelu);
            layer.contract.add_to(activated, rows);
            layer.output_norm.apply(rows);
        }
    }
}
