use std::sync::{Mutex, MutexGuard, PoisonError};

use emend_cpu::Embeddings;
use emend_model::{Architecture, Calibration, Model};

use crate::cache::Cache;
use crate::decode::Decoder;

/// All of a model but the encoder's layers, and the sentence cache.
pub struct Tagger {
    pub(crate) architecture: Architecture,
    pub(crate) embeddings: Embeddings,
    pub(crate) decoder: Decoder,
    pub(crate) calibration: Calibration,
    cache: Mutex<Cache>,
}

impl Tagger {
    pub fn new(model: Model) -> Self {
        let heads = model.heads();
        Self {
            architecture: model.weights.architecture,
            embeddings: model.weights.into_embeddings(),
            decoder: Decoder::new(heads, model.vocabulary),
            calibration: model.calibration,
            cache: Mutex::default(),
        }
    }

    pub(crate) fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
