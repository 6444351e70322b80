//! Runs the real binary, with the built-in model.

mod bad_input;
mod bad_model;
mod corrections;
mod lsp;
mod markup;
mod paths;
mod project;
mod sandbox;
mod usage;
mod write;

const WRONG: &str = "My brother work in a bank.\n";
const RIGHT: &str = "My brother works in a bank.\n";
