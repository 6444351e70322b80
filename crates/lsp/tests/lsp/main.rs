//! Plays the editor, and decides when the server gets to work. Uses the shipped model.

mod checking;
mod editor;
mod fixing;
mod settings;

const WRONG: &str = "My brother work in a bank.";
const RIGHT: &str = "My brother works in a bank.";
const MISSPELT: &str = "We stayed at home becuase it was raining.";
