//! The model that a run starts from.

mod hub;
mod pretrained;
mod pruning;
mod targets;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use emend_model::{
    Architecture, Calibration, Floats, Model, Operation, Origin, Parameter, SUBWORD_TABLE, Targets,
    Vocabulary, Weights,
};
pub use pretrained::adapt;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A model that knows no English, for tests.
pub fn random(architecture: Architecture, vocabulary: Vocabulary, seed: u64) -> Result<Model> {
    architecture
        .check()
        .map_err(|cause| anyhow!("the recipe's {cause}"))?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let table = (
        SUBWORD_TABLE.to_owned(),
        [vocabulary.subwords.count(), architecture.width],
    );
    let frozen = architecture
        .projections()
        .chain([table])
        .map(|(name, shape)| (name, Weights::freeze(&uniform(shape, &mut rng), shape[1])));
    let weights = Weights {
        architecture,
        frozen: frozen.collect(),
        trained: untrained(&architecture, &vocabulary.targets, &mut rng),
    };
    Ok(Model {
        weights,
        vocabulary,
        calibration: Calibration::default(),
    })
}

fn uniform([outputs, inputs]: [usize; 2], rng: &mut ChaCha8Rng) -> Vec<f32> {
    let bound = (inputs as f32).sqrt().recip();
    (0..outputs * inputs)
        .map(|_| rng.random_range(-bound..bound))
        .collect()
}

/// First values under which the low-rank differences are zero and the heads leave text alone.
fn untrained(
    architecture: &Architecture,
    targets: &Targets,
    rng: &mut ChaCha8Rng,
) -> BTreeMap<String, Floats> {
    let favour = |class: usize, classes: usize, others: f32| {
        (0..classes)
            .map(|index| if index == class { 0.0 } else { others })
            .collect()
    };
    let parameters = architecture.parameters(targets).into_iter().map(
        |Parameter {
             name,
             shape,
             origin,
         }| {
            let size = shape[0] * shape[1];
            let values = match (name.as_str(), name.rsplit('.').next(), origin) {
                ("operation.output.bias", ..) => favour(Operation::Keep as usize, size, -5.0),
                ("insertion.output.bias", ..) => favour(Targets::NO_INSERTION, size, -8.0),
                (_, Some("scale"), _) => vec![1.0; size],
                (_, Some("weight" | "positions"), _) | (_, Some("down"), Origin::LowRank) => {
                    uniform(shape, rng)
                }
                _ => vec![0.0; size],
            };
            (name, Floats { shape, values })
        },
    );
    parameters.collect()
}
