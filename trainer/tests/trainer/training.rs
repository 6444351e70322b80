use std::fs;

use crate::support::{Sandbox, assert_learns_by_heart, in_project};

const TINY: &str = "train tiny.toml --pairs pairs.tsv --from SHIPPED";

#[test]
fn a_tiny_model_learns_fifty_sentences_by_heart() {
    assert_learns_by_heart("cpu");
}

#[test]
fn a_resumed_run_matches_one_that_was_not_stopped() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!("{TINY} --out whole --stop-at 12"));
    sandbox.succeeds(&format!("{TINY} --out parts --stop-at 5"));
    let checkpoint = |run| sandbox.read(&format!("{run}/checkpoint.safetensors"));
    assert!(checkpoint("whole") != checkpoint("parts"));
    sandbox.succeeds(&format!("{TINY} --out parts --stop-at 12"));
    assert!(checkpoint("whole") == checkpoint("parts"));
}

#[test]
fn going_on_from_the_shipped_model_changes_only_the_trained_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "next.toml",
        "seed = 1\n[train]\nbatch_subwords = 32\nwarm_up_steps = 1\n",
    );
    sandbox.succeeds("train next.toml --pairs pairs.tsv --from SHIPPED --out run --stop-at 1");
    sandbox.succeeds("export run --out model");
    let mut changed = Vec::new();
    for file in fs::read_dir(sandbox.path("model"))
        .unwrap()
        .map(Result::unwrap)
    {
        let shipped = in_project("models/en").join(file.file_name());
        if fs::read(file.path()).unwrap() != fs::read(shipped).unwrap() {
            changed.push(file.file_name());
        }
    }
    changed.sort();
    assert_eq!(changed, ["manifest.json", "trained.safetensors"]);
}

#[test]
fn a_run_is_not_resumed_with_other_settings_or_from_a_cut_checkpoint() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!("{TINY} --out run --stop-at 1"));
    sandbox.fails(
        &format!("{TINY} --out run --seed 2"),
        "other pairs, settings or seed",
    );
    sandbox.write(
        "run/checkpoint.safetensors",
        &sandbox.read("run/checkpoint.safetensors")[..1000],
    );
    sandbox.fails(
        &format!("{TINY} --out run"),
        "checkpoint.safetensors is damaged",
    );
}

#[test]
fn bad_input_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.tsv", "a\tb\nno tab\n");
    sandbox.fails(&format!("{TINY} --out run"), "pairs.tsv, line 2");
    sandbox.write("tiny.toml", "seed = 1\n[train]\nepoch = 2\n");
    sandbox.fails(&format!("{TINY} --out run"), "unknown field `epoch`");
}
