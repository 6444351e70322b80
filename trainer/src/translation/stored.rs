//! A translator's folder: a JSON manifest, and the weights in half precision as safetensors.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use burn::tensor::Device;
use emend_model::{Floats, Parameter, Precision, checksum, read_floats, write_floats};
use emend_network::translator::{EMBEDDINGS, Shape, Translator};
use emend_network::{Arithmetic, upload};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::symbols::{Level, Symbols};
use crate::files;

pub const MANIFEST: &str = "translator.json";
const WEIGHTS: &str = "translator.safetensors";

/// The reserved symbols and the network's constants are part of the format.
const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format_version: u32,
    level: Level,
    network: Shape,
    weights_sha256: String,
    symbols: Vec<String>,
}

pub struct Model {
    pub symbols: Symbols,
    pub shape: Shape,
    pub weights: BTreeMap<String, Floats>,
}

impl Model {
    pub fn random(symbols: Symbols, shape: Shape, seed: u64) -> Self {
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
        let layout = shape.parameters(symbols.len());
        Self {
            weights: layout.into_iter().map(draw).collect(),
            symbols,
            shape,
        }
    }

    pub fn layout(&self) -> Vec<Parameter> {
        self.shape.parameters(self.symbols.len())
    }

    pub fn check_fit(&self, weights: &BTreeMap<String, Floats>) -> Result<()> {
        for Parameter { name, shape, .. } in self.layout() {
            let fits = weights.get(&name).is_some_and(|found| found.shape == shape);
            ensure!(fits, "{name} is missing, or not of the shape {shape:?}");
        }
        Ok(())
    }

    pub fn network(&self) -> Translator {
        let device = Device::flex();
        Translator {
            shape: self.shape,
            parameters: upload(&self.weights, &device),
            arithmetic: Arithmetic::Fast,
            device,
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let weights = write_floats(&self.weights, Precision::Half);
        let manifest = Manifest {
            format_version: FORMAT_VERSION,
            level: self.symbols.level,
            network: self.shape,
            weights_sha256: checksum(&weights),
            symbols: self.symbols.known().to_vec(),
        };
        files::write(&folder.join(WEIGHTS), weights)?;
        files::write_json(&folder.join(MANIFEST), &manifest)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let read = || {
            let Version { format_version } = files::read_json(&folder.join(MANIFEST))?;
            ensure!(
                format_version == FORMAT_VERSION,
                "it has format {format_version}, and this release reads format {FORMAT_VERSION}"
            );
            let manifest: Manifest = files::read_json(&folder.join(MANIFEST))?;
            manifest.network.check().map_err(Error::msg)?;
            let weights = files::read(&folder.join(WEIGHTS))?;
            ensure!(
                checksum(&weights) == manifest.weights_sha256,
                "{WEIGHTS} is damaged or cut off"
            );
            let model = Self {
                symbols: Symbols::new(manifest.level, manifest.symbols),
                shape: manifest.network,
                weights: read_floats(&weights).map_err(Error::msg)?,
            };
            model.check_fit(&model.weights)?;
            Ok(model)
        };
        read().with_context(|| format!("cannot load the translator in {}", folder.display()))
    }
}
