//! A model folder, as JavaScript hands it over.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use emend_model::{LoadError, Manifest, Model, checksum};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The files that a manifest lists.
#[wasm_bindgen(js_name = modelFiles, unchecked_return_type = "{ name: string, bytes: number }[]")]
pub fn model_files(manifest: &[u8]) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Listed {
        name: String,
        bytes: usize,
    }
    let files = Manifest::parse(manifest)?.files.into_iter();
    let listed = files.map(|file| Listed {
        name: file.name,
        bytes: file.bytes,
    });
    Ok(serde_wasm_bindgen::to_value(&listed.collect::<Vec<_>>())?)
}

/// The content of the manifest and of each file that it lists, by name.
#[wasm_bindgen]
#[derive(Default)]
pub struct ModelFiles {
    contents: BTreeMap<String, Vec<u8>>,
    checksums: BTreeMap<String, String>,
}

#[wasm_bindgen]
impl ModelFiles {
    /// `bytes` is the size of all the files.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: usize) -> Self {
        // Whenever a module's memory grows, the browser may collect garbage. So it grows once, to
        // nearly what loading takes. If that is refused, loading will say so in its turn.
        let mut room = Vec::<u8>::new();
        let _ = room.try_reserve(bytes.saturating_mul(11) / 4);
        std::hint::black_box(room);
        Self::default()
    }

    /// A browser works out `sha256` several times as fast as this module could, where it may.
    pub fn add(&mut self, name: String, bytes: Vec<u8>, sha256: Option<String>) {
        self.checksums.extend(sha256.map(|sum| (name.clone(), sum)));
        self.contents.insert(name, bytes);
    }
}

impl ModelFiles {
    /// Frees each file once it has been read, because a module's memory never shrinks.
    pub(crate) fn into_model(mut self) -> Result<Model, LoadError> {
        let read = |name: &str| match self.contents.remove(name) {
            Some(content) => Ok(Cow::Owned(content)),
            None => Err(io::ErrorKind::NotFound.into()),
        };
        Model::load_with(read, |name, content| {
            let given = self.checksums.get(name).cloned();
            given.unwrap_or_else(|| checksum(content))
        })
    }
}
