//! Reads the options of a check from a JavaScript object.

use std::fmt::Display;
use std::str::FromStr;

use emend_engine::Options;
use js_sys::{Object, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

use super::offsets::{Offsets, UnitSpan};

pub fn read(settings: &Object, offsets: &Offsets) -> Result<Options, JsError> {
    let mut options = Options::default();
    options.syntax = choice(settings, "syntax")?.unwrap_or(options.syntax);
    options.dialect = choice(settings, "dialect")?.unwrap_or(options.dialect);
    options.sensitivity = choice(settings, "sensitivity")?.unwrap_or(options.sensitivity);
    options.words = value(settings, "words", "an array of strings")?.unwrap_or_default();

    let shape = "an array of { start, end }, with whole numbers from 0 up";
    let protected: Vec<UnitSpan> = value(settings, "protected", shape)?.unwrap_or_default();
    let protected = protected.into_iter().map(|span| offsets.to_bytes(span));
    options.protected = protected
        .collect::<Result<_, _>>()
        .map_err(|cause| bad_option("protected", cause))?;
    Ok(options)
}

/// An option that is `undefined` or `null` counts as left out.
fn value<T: DeserializeOwned>(
    settings: &Object,
    name: &str,
    shape: &str,
) -> Result<Option<T>, JsError> {
    let value = Reflect::get(settings, &name.into()).ok();
    value
        .and_then(|value| serde_wasm_bindgen::from_value(value).ok())
        .ok_or_else(|| bad_option(name, format_args!("it must be {shape}")))
}

fn choice<T: FromStr<Err: Display>>(settings: &Object, name: &str) -> Result<Option<T>, JsError> {
    let chosen: Option<String> = value(settings, name, "a string")?;
    let parsed = chosen.as_deref().map(str::parse).transpose();
    parsed.map_err(|cause| bad_option(name, cause))
}

fn bad_option(name: &str, cause: impl Display) -> JsError {
    JsError::new(&format!("Bad option \"{name}\": {cause}"))
}
