//! A run on disk: its settings, the model that it started from, and its latest checkpoint.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use emend_model::Model;
use serde::{Deserialize, Serialize};

use super::state::Checkpoint;
use crate::files;
use crate::recipe::Training;

const FORMAT_VERSION: u32 = 1;

/// Everything that the course of a run depends on, apart from its first model.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    format_version: u32,
    seed: u64,
    pairs_sha256: String,
    train: Training,
}

impl Settings {
    pub fn new(seed: u64, pairs: &[u8], train: &Training) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            seed,
            pairs_sha256: emend_model::checksum(pairs),
            train: train.clone(),
        }
    }
}

pub struct RunFolder(PathBuf);

impl RunFolder {
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// Begins a run from the model that `start` makes, or finds one begun with the same settings.
    pub fn begin(&self, settings: &Settings, start: impl FnOnce() -> Result<Model>) -> Result<()> {
        let path = self.0.join("settings.toml");
        if path.exists() {
            let found: Settings = files::read_toml(&path)?;
            ensure!(
                found == *settings,
                "{} holds a run with other pairs, settings or seed; give another --out",
                self.0.display()
            );
            return Ok(());
        }
        files::write_model(&self.0.join("start"), &start()?)?;
        files::write(&path, toml::to_string(settings)?)
    }

    /// The model as last saved, and the checkpoint that it comes from.
    pub fn latest(&self) -> Result<(Model, Checkpoint)> {
        let mut model = files::read_model(&self.0.join("start"))?;
        let path = self.checkpoint_path();
        let checkpoint = match path.exists() {
            true => Checkpoint::parse(&files::read(&path)?)
                .with_context(|| format!("{} is damaged", path.display()))?,
            false => Checkpoint::first(&model.weights.trained),
        };
        model.weights.trained = checkpoint.parameters.clone();
        model
            .weights
            .check(&model.vocabulary)
            .map_err(|cause| anyhow!("{} is from another run: {cause}", path.display()))?;
        Ok((model, checkpoint))
    }

    pub fn save(&self, checkpoint: Checkpoint) -> Result<()> {
        files::write(&self.checkpoint_path(), checkpoint.into_bytes())
    }

    fn checkpoint_path(&self) -> PathBuf {
        self.0.join("checkpoint.safetensors")
    }
}
