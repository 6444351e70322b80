//! A loaded model.

use std::rc::Rc;

use emend_engine::steps::Tagger;
use js_sys::{JsString, Object};
use wasm_bindgen::prelude::*;

use crate::encoder::Encoder;
use crate::{Check, ModelFiles};

/// Clones share the model and its cache of sentences.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Engine {
    pub(crate) encoder: Rc<Encoder>,
    pub(crate) tagger: Rc<Tagger>,
}

#[wasm_bindgen]
impl Engine {
    /// Holds each file to the size and the checksum in the manifest.
    pub async fn load(files: ModelFiles) -> Result<Engine, JsError> {
        // A panic reaches JavaScript as a bare "unreachable", so its reason goes to the console.
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        let model = files.into_model()?;
        Ok(Self {
            encoder: Rc::new(Encoder::new(&model.weights).await?),
            tagger: Rc::new(Tagger::new(model)),
        })
    }

    /// Throws on bad settings, and on a text that is over the limit.
    pub fn start(&self, text: &JsString, settings: &Object) -> Result<Check, JsError> {
        Check::new(self.clone(), text, settings)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}
