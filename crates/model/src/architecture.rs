use emend_cpu::Nibbles;
use serde::{Deserialize, Serialize};

use crate::{Hint, Operation, Targets};

/// The name of the frozen table of subword embeddings.
pub const SUBWORD_TABLE: &str = "embeddings.subwords";

/// The frozen matrices of each layer.
pub const PROJECTIONS: [&str; 6] = ["query", "key", "value", "attended", "expand", "contract"];

/// The sizes of the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Architecture {
    pub width: usize,
    pub layers: usize,
    pub attention_heads: usize,
    pub feed_forward: usize,
    /// Of the trained difference to each frozen matrix.
    pub rank: usize,
    /// Of the hidden layer of the operation and insertion heads.
    pub head_width: usize,
    /// The most subwords that the network reads at once.
    pub positions: usize,
}

/// Where a trained parameter's first values come from, which decides how fast it learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Pretrained,
    LowRank,
    New,
}

/// A trained matrix, with a row for each output. A vector is one row.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub shape: [usize; 2],
    pub origin: Origin,
}

impl Architecture {
    /// Says which size the engine could not work with.
    pub fn check(&self) -> Result<(), String> {
        let most = 4096;
        let sizes = [
            ("width", self.width, Nibbles::GROUP, 1..=most / 2),
            ("feed_forward", self.feed_forward, Nibbles::GROUP, 1..=most),
            ("rank", self.rank, 2, 1..=most),
            ("head_width", self.head_width, 2, 1..=most),
            ("layers", self.layers, 1, 1..=64),
            ("positions", self.positions, 1, 32..=512),
        ];
        for (name, size, unit, range) in sizes {
            if !size.is_multiple_of(unit) || !range.contains(&size) {
                return Err(format!(
                    "{name} is {size}, but must be a multiple of {unit} from {} to {}",
                    range.start(),
                    range.end()
                ));
            }
        }
        match self.width.is_multiple_of(self.attention_heads) {
            true => Ok(()),
            false => Err(format!(
                "attention_heads is {}, but must divide the width",
                self.attention_heads
            )),
        }
    }

    /// The name and shape of each frozen matrix of the layers.
    pub fn projections(&self) -> impl Iterator<Item = (String, [usize; 2])> {
        let &Self {
            width,
            feed_forward,
            ..
        } = self;
        (0..self.layers).flat_map(move |layer| {
            PROJECTIONS.map(|name| {
                let shape = match name {
                    "expand" => [feed_forward, width],
                    "contract" => [width, feed_forward],
                    _ => [width, width],
                };
                (format!("layers.{layer}.{name}"), shape)
            })
        })
    }

    /// Everything that training changes.
    pub fn parameters(&self, targets: &Targets) -> Vec<Parameter> {
        use Origin::{LowRank, New, Pretrained};
        let &Self {
            width,
            rank,
            head_width,
            ..
        } = self;
        let mut all = Vec::new();
        let mut add = |name: String, shape, origin| {
            all.push(Parameter {
                name,
                shape,
                origin,
            })
        };
        add(
            "embeddings.positions".into(),
            [self.positions, width],
            Pretrained,
        );
        add("embeddings.hints".into(), [Hint::COUNT, width], New);
        for (name, [outputs, inputs]) in self.projections() {
            add(format!("{name}.down"), [rank, inputs], LowRank);
            add(format!("{name}.up"), [outputs, rank], LowRank);
            add(format!("{name}.bias"), [1, outputs], Pretrained);
        }
        let layer_norms = (0..self.layers).flat_map(|layer| {
            ["attention_norm", "output_norm"].map(|name| format!("layers.{layer}.{name}"))
        });
        for name in layer_norms.chain(["embeddings.norm".into(), "replacement.norm".into()]) {
            add(format!("{name}.scale"), [1, width], Pretrained);
            add(format!("{name}.shift"), [1, width], Pretrained);
        }
        for (name, shape, origin) in [
            ("operation.hidden", [head_width, width], New),
            ("operation.output", [Operation::ALL.len(), head_width], New),
            ("insertion.hidden", [head_width, 2 * width], New),
            (
                "insertion.output",
                [targets.insertions.len(), head_width],
                New,
            ),
            ("replacement.hidden", [width, width], Pretrained),
        ] {
            add(format!("{name}.weight"), shape, origin);
            add(format!("{name}.bias"), [1, shape[0]], origin);
        }
        add(
            "replacement.words.bias".into(),
            [1, targets.replacements.len()],
            New,
        );
        all
    }
}
