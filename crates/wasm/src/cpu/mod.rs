//! The CPU module.

mod check;
mod encoder;
mod engine;
mod offsets;
mod settings;

pub use check::{Check, Request};
pub use encoder::Encoder;
pub use engine::Engine;
