//! The native engine, for the benchmark in `bench/` to time.
//!
//! It answers each line of JSON on standard input with one on standard output, so that the
//! benchmark can let it take turns with peers in other processes. It times its own work, and the
//! pipe is not counted.

mod cost;
mod network;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use emend_engine::{Checker, Options};
use emend_model::Model;
use serde::Deserialize;
use serde_json::{Value, json};

use network::Network;

/// The native engine, for `cargo xtask bench` to time
#[derive(Parser)]
struct Arguments {
    model: PathBuf,
    threads: NonZeroUsize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// The numbers of a sentence's subwords, with its two markers.
    Subwords(String),
    /// The cost of the embeddings and the layers, for these sentences as one batch.
    Encode(Vec<String>),
    /// The cost of a whole check, and the number of its suggestions.
    Check(String),
}

fn main() -> Result<()> {
    let Arguments { model, threads } = Arguments::parse();
    let read = |name: &str| fs::read(model.join(name)).map(Into::into);
    let (checker, loading) = cost::of(|| Checker::load(read));
    let checker = checker?.with_threads(threads);
    let network = Network::new(Model::load(read)?);

    let reply = |answer: Value| writeln!(io::stdout(), "{answer}");
    reply(json!(loading))?;
    for line in io::stdin().lines() {
        reply(match serde_json::from_str(&line?)? {
            Request::Subwords(sentence) => {
                let subwords = network.subwords(&sentence);
                subwords.iter().map(|subword| subword.id).collect()
            }
            Request::Encode(sentences) => {
                let batch: Vec<_> = sentences.iter().map(|it| network.subwords(it)).collect();
                json!(cost::of(|| network.encode(&batch)).1)
            }
            Request::Check(text) => {
                let (suggestions, cost) = cost::of(|| checker.check(&text, &Options::default()));
                json!({ "cost": cost, "suggestions": suggestions?.len() })
            }
        })?;
    }
    Ok(())
}
