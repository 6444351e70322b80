//! Emend's language server.
//!
//! A [`Server`] takes messages, works one batch of the network at a time, and hands messages back.
//! It has no threads, clock or files of its own, so the same code runs behind `emend lsp`, through
//! [`serve_stdio`], and as wasm inside the VS Code extension.

mod actions;
mod buffer;
mod client;
mod open_document;
mod review;
mod server;
mod stdio;
mod workspace;

pub use server::Server;
pub use stdio::serve_stdio;
pub use workspace::Files;
