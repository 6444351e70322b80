//! One text on its way through the engine.

use std::rc::Rc;

use emend_engine::steps::{self, Tagger};
use emend_engine::{MAX_TEXT_BYTES, Suggestion};
use js_sys::{JsString, Object};
use wasm_bindgen::prelude::*;

use super::offsets::Offsets;
use super::settings;

#[wasm_bindgen]
pub struct Check {
    tagger: Rc<Tagger>,
    steps: steps::Check,
    offsets: Offsets,
}

impl Check {
    pub(super) fn new(
        tagger: Rc<Tagger>,
        text: &JsString,
        settings: &Object,
    ) -> Result<Self, JsError> {
        // Refused before it is copied in, because a module's memory never shrinks.
        let units = text.length() as usize;
        if units > MAX_TEXT_BYTES {
            let reason =
                format!("the text has {units} bytes or more, over the limit of {MAX_TEXT_BYTES}");
            return Err(JsError::new(&reason));
        }
        let text = String::from(text);
        let offsets = Offsets::of(&text);
        let options = settings::read(settings, &offsets)?;
        Ok(Self {
            tagger,
            steps: steps::Check::new(text, options)?,
            offsets,
        })
    }

    fn for_javascript(&self, mut suggestions: Vec<Suggestion>) -> Result<JsValue, JsError> {
        // A lone surrogate came in as U+FFFD, and a fix that spans it would write that back.
        suggestions.retain(|found| !found.original.contains(char::REPLACEMENT_CHARACTER));
        for suggestion in &mut suggestions {
            suggestion.start = self.offsets.to_units(suggestion.start);
            suggestion.end = self.offsets.to_units(suggestion.end);
        }
        Ok(serde_wasm_bindgen::to_value(&suggestions)?)
    }
}

#[wasm_bindgen]
impl Check {
    /// The next batch, of about `size` subwords, if one is ready.
    pub fn request(&mut self, size: usize) -> Option<Request> {
        self.steps.request(&self.tagger, size).map(Request)
    }

    pub fn supply(&mut self, request: Request, hidden: &[f32]) {
        self.steps.supply(&self.tagger, request.0, hidden);
    }

    /// The suggestions, or `undefined` while there is work left.
    pub fn finish(&mut self) -> Result<JsValue, JsError> {
        let finished = self.steps.finish();
        finished.map_or(Ok(JsValue::UNDEFINED), |found| self.for_javascript(found))
    }
}

/// A batch for an encoder. Its getters make copies.
#[wasm_bindgen]
pub struct Request(steps::Request);

#[wasm_bindgen]
impl Request {
    #[wasm_bindgen(getter)]
    pub fn values(&self) -> js_sys::Float32Array {
        self.0.batch.values.as_slice().into()
    }

    #[wasm_bindgen(getter)]
    pub fn lengths(&self) -> Vec<usize> {
        self.0.batch.lengths.clone()
    }
}
