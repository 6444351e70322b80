//! The translator on WebGPU, for the demo's comparison with the tagger.

use burn::tensor::Device;
use emend_translation::{Manifest, Model, Search, Translation};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Pieces of text in place of offsets, which JavaScript counts differently.
#[derive(Serialize)]
struct Stretch<'a> {
    kept: &'a str,
    removed: &'a str,
    added: &'a str,
}

#[wasm_bindgen]
pub struct GpuTranslator(Translation<()>);

#[wasm_bindgen]
impl GpuTranslator {
    pub async fn load(manifest: String, weights: Vec<u8>) -> Result<GpuTranslator, JsError> {
        let manifest = Manifest::parse(&manifest).map_err(failure)?;
        let model = Model::new(manifest, &weights).map_err(failure)?;
        let device = Device::wgpu_options().init_async().await.map_err(failure)?;
        Ok(Self(Translation {
            network: model.network(&device),
            symbols: model.symbols,
            search: Search::default(),
            fluency: (),
        }))
    }

    /// The whole text, as what stays before each edit and what the edit does.
    #[wasm_bindgen(unchecked_return_type = "{ kept: string, removed: string, added: string }[]")]
    pub async fn correct(&self, text: String) -> Result<JsValue, JsError> {
        let edits = self.0.edits(&text).await.map_err(failure)?;
        let (mut stretches, mut done) = (Vec::new(), 0);
        for edit in &edits {
            stretches.push(Stretch {
                kept: &text[done..edit.span.start],
                removed: edit.span.slice(&text),
                added: &edit.replacement,
            });
            done = edit.span.end;
        }
        stretches.push(Stretch {
            kept: &text[done..],
            removed: "",
            added: "",
        });
        Ok(serde_wasm_bindgen::to_value(&stretches)?)
    }
}

fn failure(cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("{cause:#}"))
}
