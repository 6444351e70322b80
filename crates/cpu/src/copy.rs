//! Layers as 32-bit words, for a thread that shares no memory with this one.
//!
//! This is no stored format: the words suit only the build and the processor that wrote them.

use bytemuck::{Pod, cast_slice};

use crate::{Kernel, Layer, Matrix, Norm};

impl Layer {
    pub fn to_words(&self) -> Vec<u32> {
        let mut words = Vec::new();
        let mut write = |part: &[u32]| {
            words.push(part.len() as u32);
            words.extend_from_slice(part);
        };
        let attention = [&self.query, &self.key, &self.value, &self.attended];
        for matrix in attention.into_iter().chain([&self.expand, &self.contract]) {
            write(&[matrix.outputs() as u32, matrix.inputs() as u32]);
            write(matrix.panels());
            write(cast_slice(&matrix.scales));
            write(cast_slice(&matrix.bias));
        }
        for norm in [&self.attention_norm, &self.output_norm] {
            write(cast_slice(&norm.scale));
            write(cast_slice(&norm.shift));
        }
        words
    }

    /// # Panics
    /// If the words are not what [`Self::to_words`] gave.
    pub fn from_words(words: &[u32]) -> Self {
        let mut words = Words(words);
        Self {
            query: words.matrix(),
            key: words.matrix(),
            value: words.matrix(),
            attended: words.matrix(),
            expand: words.matrix(),
            contract: words.matrix(),
            attention_norm: words.norm(),
            output_norm: words.norm(),
        }
    }
}

struct Words<'a>(&'a [u32]);

impl<'a> Words<'a> {
    fn part<T: Pod>(&mut self) -> &'a [T] {
        let part;
        (part, self.0) = self.0[1..].split_at(self.0[0] as usize);
        cast_slice(part)
    }

    fn matrix(&mut self) -> Matrix {
        let shape: &[u32] = self.part();
        let mut matrix =
            Matrix::blank(Kernel::available()[0], shape[0] as usize, shape[1] as usize);
        matrix.panels_mut().copy_from_slice(self.part());
        matrix.scales.copy_from_slice(self.part());
        matrix.bias.copy_from_slice(self.part());
        matrix
    }

    fn norm(&mut self) -> Norm {
        Norm {
            scale: self.part().to_vec(),
            shift: self.part().to_vec(),
        }
    }
}
