//! A loaded model.

use std::rc::Rc;

use emend_engine::steps::Tagger;
use js_sys::{JsString, Object};
use wasm_bindgen::prelude::*;

use super::{Check, Encoder};
use crate::ModelFiles;

#[wasm_bindgen]
pub struct Engine {
    encoder: Encoder,
    tagger: Rc<Tagger>,
    /// How many values each subword has in a batch.
    #[wasm_bindgen(readonly)]
    pub width: usize,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(files: ModelFiles) -> Result<Engine, JsError> {
        let mut model = files.into_model()?;
        Ok(Self {
            width: model.weights.architecture.width,
            encoder: Encoder(Rc::new(model.weights.take_encoder())),
            tagger: Rc::new(Tagger::new(model)),
        })
    }

    pub fn encoder(&self) -> Encoder {
        self.encoder.clone()
    }

    /// Throws on bad settings, and on a text that is over the limit.
    pub fn start(&self, text: &JsString, settings: &Object) -> Result<Check, JsError> {
        Check::new(Rc::clone(&self.tagger), text, settings)
    }
}
