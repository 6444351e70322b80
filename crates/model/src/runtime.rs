//! Builds the CPU's network from a model.
//!
//! Weights are used up as it goes. Their memory then serves the next part, which is quicker than
//! touching fresh pages, and a wasm module could never give those back.

use std::{panic, thread};

use emend_cpu::{Classifier, Embeddings, Encoder, Heads, Layer, Matrix, Nibbles, Norm, WordHead};

use crate::{Model, PROJECTIONS, SUBWORD_TABLE, Weights};

impl Weights {
    pub fn into_embeddings(mut self) -> Embeddings {
        Embeddings {
            subwords: self.take_frozen(SUBWORD_TABLE),
            positions: self.values("embeddings", "positions").to_vec(),
            hints: self.values("embeddings", "hints").to_vec(),
            norm: self.norm("embeddings.norm"),
        }
    }

    /// Leaves only the weights of the embeddings and the heads.
    pub fn take_encoder(&mut self) -> Encoder {
        let numbers = 0..self.architecture.layers;
        let take_layer = |layer| {
            let names = PROJECTIONS.map(|name| format!("layers.{layer}.{name}"));
            (layer, names.map(|name| (self.take_frozen(&name), name)))
        };
        let frozen = numbers.map(take_layer).collect();
        let layers = side_by_side(frozen, |(layer, matrices)| {
            let [query, key, value, attended, expand, contract] =
                matrices.map(|(frozen, name)| self.merged(&name, &frozen));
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
        });
        self.trained.retain(|name, _| !name.starts_with("layers."));
        Encoder {
            attention_heads: self.architecture.attention_heads,
            layers,
        }
    }

    fn take_frozen(&mut self, name: &str) -> Nibbles {
        self.frozen.remove(name).expect("each matrix is taken once")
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
    fn merged(&self, name: &str, frozen: &Nibbles) -> Matrix {
        const ROWS_AT_ONCE: usize = 12;
        let rank = self.architecture.rank;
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
fn side_by_side<S: Send, T: Send>(sources: Vec<S>, make: impl Fn(S) -> T + Sync) -> Vec<T> {
    if !thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
        return sources.into_iter().map(make).collect();
    }
    thread::scope(|scope| {
        let make = &make;
        let threads: Vec<_> = sources
            .into_iter()
            .map(|source| scope.spawn(move || make(source)))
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
