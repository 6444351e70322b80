//! One text on its way through the engine.

use emend_engine::steps::{self, Step};
use emend_engine::{MAX_TEXT_BYTES, Suggestion};
use js_sys::{JsString, Object};
use wasm_bindgen::prelude::*;

use crate::offsets::Offsets;
use crate::{Engine, settings};

#[wasm_bindgen]
pub struct Check {
    engine: Engine,
    steps: steps::Check,
    offsets: Offsets,
}

impl Check {
    pub(crate) fn new(engine: Engine, text: &JsString, settings: &Object) -> Result<Self, JsError> {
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
            engine,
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
    /// Runs one batch. Resolves to `undefined` until the suggestions are ready.
    pub async fn step(&mut self) -> Result<JsValue, JsError> {
        let Engine { encoder, tagger } = &self.engine;
        match self.steps.advance(tagger) {
            Step::Encode(request) => {
                let hidden = encoder.forward(&request.batch).await?;
                self.steps.supply(tagger, request, &hidden);
                Ok(JsValue::UNDEFINED)
            }
            Step::Done(suggestions) => self.for_javascript(suggestions),
        }
    }
}
