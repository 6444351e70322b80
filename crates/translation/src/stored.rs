//! A translator's folder: a JSON manifest, and the weights in half precision as safetensors.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, ensure};
use burn::tensor::Device;
use emend_model::{Floats, Parameter, Precision, checksum, read_floats, write_floats};
use emend_network::translator::{Shape, Translator};
use emend_network::{Arithmetic, upload};
use serde::{Deserialize, Serialize};

use crate::symbols::{Level, Symbols};

pub const MANIFEST: &str = "translator.json";
pub const WEIGHTS: &str = "translator.safetensors";

/// The reserved symbols and the network's constants are part of the format.
const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format_version: u32,
    level: Level,
    network: Shape,
    weights_sha256: String,
    symbols: Vec<String>,
}

impl Manifest {
    /// Comes before the weights are read, since a later format may keep them elsewhere.
    pub fn parse(json: &str) -> Result<Self> {
        let invalid = || format!("{MANIFEST} is not valid");
        let Version { format_version } = serde_json::from_str(json).with_context(invalid)?;
        ensure!(
            format_version == FORMAT_VERSION,
            "it has format {format_version}, and this release reads format {FORMAT_VERSION}"
        );
        let manifest: Self = serde_json::from_str(json).with_context(invalid)?;
        manifest.network.check().map_err(Error::msg)?;
        Ok(manifest)
    }
}

pub struct Model {
    pub symbols: Symbols,
    pub shape: Shape,
    pub weights: BTreeMap<String, Floats>,
}

impl Model {
    pub fn layout(&self) -> Vec<Parameter> {
        self.shape.parameters(self.symbols.size())
    }

    pub fn check_fit(&self, weights: &BTreeMap<String, Floats>) -> Result<()> {
        for Parameter { name, shape, .. } in self.layout() {
            let fits = weights.get(&name).is_some_and(|found| found.shape == shape);
            ensure!(fits, "{name} is missing, or not of the shape {shape:?}");
        }
        Ok(())
    }

    pub fn network(&self, device: &Device) -> Translator {
        Translator {
            shape: self.shape,
            parameters: upload(&self.weights, device),
            arithmetic: Arithmetic::Float,
            device: device.clone(),
        }
    }

    /// The name and content of each file. The manifest comes last, to mark a whole folder.
    pub fn to_files(&self) -> Result<[(&'static str, Vec<u8>); 2]> {
        let weights = write_floats(&self.weights, Precision::Half);
        let manifest = Manifest {
            format_version: FORMAT_VERSION,
            level: self.symbols.level,
            network: self.shape,
            weights_sha256: checksum(&weights),
            symbols: self.symbols.known().to_vec(),
        };
        let manifest = serde_json::to_string_pretty(&manifest)? + "\n";
        Ok([(WEIGHTS, weights), (MANIFEST, manifest.into_bytes())])
    }

    pub fn new(manifest: Manifest, weights: &[u8]) -> Result<Self> {
        ensure!(
            checksum(weights) == manifest.weights_sha256,
            "{WEIGHTS} is damaged or cut off"
        );
        let model = Self {
            symbols: Symbols::new(manifest.level, manifest.symbols),
            shape: manifest.network,
            weights: read_floats(weights).map_err(Error::msg)?,
        };
        model.check_fit(&model.weights)?;
        Ok(model)
    }
}
