mod analysis;
mod classifier;
mod cohesion;
mod language;
mod ngram;
mod statistical;
mod systems;

use emend_text::{Corrector, apply};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 100,
        failure_persistence: None,
        ..Config::default()
    }
}

#[track_caller]
fn check(corrector: &impl Corrector, text: &str, expected: &str) {
    assert_eq!(apply(text, &corrector.edits(text)).unwrap(), expected);
}

#[track_caller]
fn refusal<T>(result: Result<T, impl ToString>) -> String {
    result.err().expect("it is refused").to_string()
}

fn as_saved_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
