//! Builds the CPU's network from a model.

use std::{panic, thread};

use emend_cpu::{Classifier, Embeddings, Encoder, Heads, Layer, Matrix, Norm, WordHead};

use crate::{Model, PROJECTIONS, SUBWORD_TABLE, Weights};

impl Weights {
    pub fn embeddings(&self) -> Embeddings {
        Embeddings {
            subwords: self.frozen[SUBWORD_TABLE].clone(),
            positions: self.values("embeddings", "positions").to_vec(),
            hints: self.values("embeddings", "hints").to_vec(),
            norm: self.norm("embeddings.norm"),
        }
    }

    pub fn encoder(&self) -> Encoder {
        let layer = |layer| {
            let [query, key, value, attended, expand, contract] =
                PROJECTIONS.map(|name| self.merged(&format!("layers.{layer}.{name}")));
            let [attention_norm, output_norm] = ["attention_norm", "output_norm"]
                .map(|name| self.norm(&format!("layers.{layer}.{name}")));
            Layer {
                query,
                key,
                value,
                attended,
                attention_norm,
                expand,
                contract,
                output_norm,
            }
        };
        Encoder {
            attention_heads: self.architecture.attention_heads,
            layers: side_by_side(self.architecture.layers, layer),
        }
    }

    fn values(&self, name: &str, part: &str) -> &[f32] {
        &self.trained[&format!("{name}.{part}")].values
    }

    fn norm(&self, name: &str) -> Norm {
        Norm {
            scale: self.values(name, "scale").to_vec(),
            shift: self.values(name, "shift").to_vec(),
        }
    }

    fn with_bias(&self, name: &str, matrix: Matrix) -> Matrix {
        matrix.with_bias(self.values(name, "bias"))
    }

    fn linear(&self, name: &str) -> Matrix {
        let weight = &self.trained[&format!("{name}.weight")];
        self.with_bias(name, Matrix::new(&weight.values, weight.shape[1]))
    }

    /// A frozen matrix plus its trained difference, so that checking pays for one product.
    fn merged(&self, name: &str) -> Matrix {
        const ROWS_AT_ONCE: usize = 12;
        let (frozen, rank) = (&self.frozen[name], self.architecture.rank);
        let down = Matrix::from_transposed(self.values(name, "down"), frozen.columns);
        let (up, inputs) = (self.values(name, "up"), frozen.columns);
        let mut block = vec![0.0; ROWS_AT_ONCE * inputs];
        let matrix = Matrix::from_rows(frozen.rows(), inputs, |index, row| {
            if index % ROWS_AT_ONCE == 0 {
                let rows = ROWS_AT_ONCE.min(frozen.rows() - index);
                down.write_product(&up[index * rank..][..rows * rank], &mut block);
            }
            row.copy_from_slice(&block[index % ROWS_AT_ONCE * inputs..][..inputs]);
            frozen.add_row(index, row);
        });
        self.with_bias(name, matrix)
    }
}

/// Makes each item on a thread of its own, where there are threads: merging is most of a start.
fn side_by_side<T: Send>(count: usize, make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if !thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
        return (0..count).map(make).collect();
    }
    thread::scope(|scope| {
        let make = &make;
        let threads: Vec<_> = (0..count)
            .map(|index| scope.spawn(move || make(index)))
            .collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|made| made.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    })
}

impl Model {
    pub fn heads(&self) -> Heads {
        let Self {
            weights,
            vocabulary,
            ..
        } = self;
        let classifier = |name| Classifier {
            hidden: weights.linear(&format!("{name}.hidden")),
            output: weights.linear(&format!("{name}.output")),
        };
        let table = &weights.frozen[SUBWORD_TABLE];
        let words = Matrix::from_rows(
            vocabulary.targets.replacements.len(),
            table.columns,
            |class, row| vocabulary.embed_replacement(class, table, row),
        );
        Heads {
            operation: classifier("operation"),
            insertion: classifier("insertion"),
            replacement: WordHead {
                hidden: weights.linear("replacement.hidden"),
                norm: weights.norm("replacement.norm"),
                words: weights.with_bias("replacement.words", words),
            },
        }
    }
}
