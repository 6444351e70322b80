//! The network's layers.

use std::rc::Rc;

use emend_cpu::{Batch, Layer};
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Encoder(pub(super) Rc<emend_cpu::Encoder>);

#[wasm_bindgen]
impl Encoder {
    /// Makes a copy of another worker's encoder, from its two getters.
    #[wasm_bindgen(constructor)]
    pub fn new(attention_heads: usize, layers: Vec<Uint32Array>) -> Self {
        let layers = layers
            .iter()
            .map(|words| Layer::from_words(&words.to_vec()));
        Self(Rc::new(emend_cpu::Encoder {
            attention_heads,
            layers: layers.collect(),
        }))
    }

    #[wasm_bindgen(getter = attentionHeads)]
    pub fn attention_heads(&self) -> usize {
        self.0.attention_heads
    }

    /// Each leaves the module before the next is written, because its memory never shrinks.
    #[wasm_bindgen(getter, unchecked_return_type = "Uint32Array<ArrayBuffer>[]")]
    pub fn layers(&self) -> Vec<Uint32Array> {
        let copy = |layer: &Layer| layer.to_words().as_slice().into();
        self.0.layers.iter().map(copy).collect()
    }

    pub fn forward(&self, values: Vec<f32>, lengths: Vec<usize>) -> Vec<f32> {
        self.0.forward(&Batch { values, lengths })
    }
}
