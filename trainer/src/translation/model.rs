//! Makes, reads and writes a translator's weights.

use std::path::Path;

use anyhow::{Context, Result};
use burn::tensor::Device;
use emend_model::{Floats, Parameter};
use emend_network::Arithmetic;
use emend_network::translator::{EMBEDDINGS, Shape, Translator};
use emend_translation::{MANIFEST, Manifest, Model, Symbols, WEIGHTS};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::files;

pub fn random(symbols: Symbols, shape: Shape, seed: u64) -> Model {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let draw = |Parameter { name, shape, .. }| {
        let variance = match &name {
            name if name.ends_with(".bias") => 0.0,
            name if name == EMBEDDINGS => 1.0 / shape[1] as f32,
            _ => 0.5 / shape[1] as f32,
        };
        let values = (0..shape[0] * shape[1])
            .map(|_| (3.0 * variance).sqrt() * rng.random_range(-1.0..1.0_f32))
            .collect();
        (name, Floats { shape, values })
    };
    let layout = shape.parameters(symbols.size());
    Model {
        weights: layout.into_iter().map(draw).collect(),
        symbols,
        shape,
    }
}

pub fn network(model: &Model) -> Translator {
    Translator {
        arithmetic: Arithmetic::Fast,
        ..model.network(&Device::flex())
    }
}

pub fn write(folder: &Path, model: &Model) -> Result<()> {
    let write = |(name, content)| files::write(&folder.join(name), content);
    model.to_files()?.into_iter().try_for_each(write)
}

pub fn read(folder: &Path) -> Result<Model> {
    let read = || {
        let manifest = Manifest::parse(&files::read_text(&folder.join(MANIFEST))?)?;
        Model::new(manifest, &files::read(&folder.join(WEIGHTS))?)
    };
    read().with_context(|| format!("cannot load the translator in {}", folder.display()))
}
