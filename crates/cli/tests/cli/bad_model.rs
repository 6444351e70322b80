use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const CHECK: &str = "check --model model";

/// A sandbox with a copy of the shipped model, and the name of its largest file.
fn with_model() -> (Sandbox, String) {
    let shipped = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/en")).unwrap();
    let mut files: Vec<_> = shipped.map(Result::unwrap).collect();
    files.sort_by_key(|file| file.metadata().unwrap().len());
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("model")).unwrap();
    for file in &files {
        fs::copy(file.path(), sandbox.path("model").join(file.file_name())).unwrap();
    }
    (
        sandbox,
        files.last().unwrap().file_name().into_string().unwrap(),
    )
}

#[test]
fn a_copy_of_the_shipped_model_agrees_with_the_built_in_one() {
    let (sandbox, _) = with_model();
    let from_folder = sandbox.pipe("fix --model model", crate::WRONG);
    assert_eq!(from_folder.code, 0, "{from_folder:?}");
    assert_eq!(from_folder.stdout, sandbox.pipe("fix", crate::WRONG).stdout);
}

#[test]
fn what_is_no_model_folder_is_named() {
    let run = Sandbox::new().run(CHECK);
    run.assert_error("cannot load the model in model: there is no such folder");
    Sandbox::new()
        .with("model", "")
        .run(CHECK)
        .assert_error("it is a file");
    Sandbox::new()
        .with("model/other", "")
        .run(CHECK)
        .assert_error("manifest.json");
}

#[test]
fn a_cut_off_or_missing_file_is_named() {
    let (sandbox, name) = with_model();
    let path = sandbox.path("model").join(&name);
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len(1000)
        .unwrap();
    let run = sandbox.run(CHECK);
    run.assert_error(&name);
    run.assert_error("cut off");

    fs::remove_file(path).unwrap();
    sandbox.run(CHECK).assert_error(&name);
}

#[test]
fn a_newer_format_is_named() {
    let (sandbox, _) = with_model();
    let mut manifest: Value = serde_json::from_str(&sandbox.read("model/manifest.json")).unwrap();
    manifest["format_version"] = 999.into();
    let run = sandbox
        .with("model/manifest.json", manifest.to_string())
        .run(CHECK);
    run.assert_error("999");
    run.assert_error("newer");
}
