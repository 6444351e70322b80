use crate::math::add;
use crate::{Batch, Nibbles, Norm};

/// One position of the network's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subword {
    pub id: u32,
    /// Which row of [`Embeddings::hints`] is added to it.
    pub hint: u8,
}

pub struct Embeddings {
    pub subwords: Nibbles,
    pub positions: Vec<f32>,
    pub hints: Vec<f32>,
    pub norm: Norm,
}

impl Embeddings {
    /// # Panics
    /// If a sequence is longer than the table of positions.
    pub fn embed<'a>(&self, sequences: impl IntoIterator<Item = &'a [Subword]>) -> Batch {
        let width = self.subwords.columns;
        let mut batch = Batch {
            values: Vec::new(),
            lengths: Vec::new(),
        };
        for sequence in sequences {
            let start = batch.values.len();
            batch.lengths.push(sequence.len());
            batch
                .values
                .extend(&self.positions[..sequence.len() * width]);
            for (row, subword) in batch.values[start..].chunks_mut(width).zip(sequence) {
                self.subwords.add_row(subword.id as usize, row);
                add(row, &self.hints[usize::from(subword.hint) * width..]);
            }
        }
        self.norm.apply(&mut batch.values);
        batch
    }
}
