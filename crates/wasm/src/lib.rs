//! The engine for JavaScript.
//!
//! As it is, this crate builds into the CPU module. JavaScript downloads the [`ModelFiles`] and
//! loads an `Engine` from them, which starts a `Check`. That hands out batches, and JavaScript has
//! each one run by an `Encoder`, in the same worker or in another.
//!
//! With the `webgpu` feature it builds into a much larger module, which holds only a `GpuEncoder`.

#[cfg(not(feature = "webgpu"))]
pub mod cpu;
mod files;
#[cfg(feature = "webgpu")]
pub mod gpu;

pub use files::ModelFiles;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    // A panic reaches JavaScript as a bare "unreachable", so its reason goes to the console.
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}
