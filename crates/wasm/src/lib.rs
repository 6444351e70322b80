//! The engine for JavaScript.
//!
//! This crate builds twice: as it is into the CPU module, and with the `webgpu` feature into a much
//! larger one. Both have the same surface, which `web/engine/src/worker/wasm.ts` describes.
//!
//! JavaScript downloads the [`ModelFiles`] and loads an [`Engine`] from them. [`Engine::start`]
//! gives a [`Check`], which does one batch of work for each call of [`Check::step`].

mod check;
mod encoder;
mod engine;
mod files;
mod offsets;
mod settings;

pub use check::Check;
pub use engine::Engine;
pub use files::{ModelFiles, model_files};
