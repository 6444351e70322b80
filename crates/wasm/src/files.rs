//! A model folder, as JavaScript hands it over.

use emend_model::{LoadError, Loader, Model, checksum};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ModelFiles(Loader);

#[wasm_bindgen]
impl ModelFiles {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &[u8]) -> Result<ModelFiles, JsError> {
        let loader = Loader::new(manifest)?;
        let sizes = loader.files().iter().map(|file| file.bytes);
        let bytes = sizes.fold(0, usize::saturating_add);
        // Whenever a module's memory grows, the browser may collect garbage. So it grows once, to
        // nearly what loading takes. If that is refused, loading will say so in its turn.
        let mut room = Vec::<u8>::new();
        let _ = room.try_reserve(bytes.saturating_mul(9) / 4);
        std::hint::black_box(room);
        Ok(Self(loader))
    }

    /// The files that are to be added.
    #[wasm_bindgen(unchecked_return_type = "{ name: string, bytes: number }[]")]
    pub fn listed(&self) -> Result<JsValue, JsError> {
        #[derive(Serialize)]
        struct Listed<'a> {
            name: &'a str,
            bytes: usize,
        }
        let listed = self.0.files().iter().map(|file| Listed {
            name: &file.name,
            bytes: file.bytes,
        });
        Ok(serde_wasm_bindgen::to_value(&listed.collect::<Vec<_>>())?)
    }

    /// Holds a file to the size and the checksum in the manifest. A browser works out `sha256`
    /// several times as fast as this module could, where it may.
    pub fn add(&mut self, name: &str, bytes: &[u8], sha256: Option<String>) -> Result<(), JsError> {
        let sha256 = sha256.unwrap_or_else(|| checksum(bytes));
        Ok(self.0.add(name, bytes, &sha256)?)
    }
}

impl ModelFiles {
    pub(crate) fn into_model(self) -> Result<Model, LoadError> {
        self.0.finish()
    }
}
