mod corpus;
mod detokenised;
mod essays;
mod everyday;
mod gleu;
mod hoo;
mod m2_reader;
mod max_match;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 1000,
        failure_persistence: None,
        ..Config::default()
    }
}

/// An M2 block from edits written as (offsets, corrections, annotator).
fn m2_block(source: &str, edits: &[(&str, &str, usize)]) -> String {
    let mut block = format!("S {source}\n");
    for (offsets, corrections, annotator) in edits {
        block += &format!("A {offsets}|||X|||{corrections}|||REQUIRED|||-NONE-|||{annotator}\n");
    }
    block + "\n"
}
