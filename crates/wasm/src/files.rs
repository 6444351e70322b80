//! A model folder, as JavaScript hands it over.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use emend_model::{LoadError, Manifest, Model};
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
pub struct ModelFiles(BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl ModelFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }
}

impl ModelFiles {
    /// Frees each file once it has been read, because a module's memory never shrinks.
    pub(crate) fn into_model(mut self) -> Result<Model, LoadError> {
        Model::load(|name| match self.0.remove(name) {
            Some(content) => Ok(Cow::Owned(content)),
            None => Err(io::ErrorKind::NotFound.into()),
        })
    }
}
