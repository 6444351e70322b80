//! Runs the trainer as a user does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use emend_engine::{Checker, Options, fix};
use emend_model::Model;
use tempfile::TempDir;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn load(folder: &Path) -> Model {
    Model::load(|name| fs::read(folder.join(name)).map(Into::into)).unwrap()
}

/// A folder that starts with `tiny.toml` and `pairs.tsv`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::copy(
            in_project("trainer/recipes/tiny.toml"),
            sandbox.path("tiny.toml"),
        )
        .unwrap();
        fs::copy(
            in_project("trainer/fixtures/by-heart.tsv"),
            sandbox.path("pairs.tsv"),
        )
        .unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `SHIPPED` stands for the shipped model's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let arguments = arguments.split(' ').map(|word| {
            if word == "SHIPPED" {
                in_project("models/en")
            } else {
                word.into()
            }
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_emend-train"));
        command.current_dir(&self.0).args(arguments);
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What the command prints, on both streams.
    pub fn succeeds(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{printed}");
        printed
    }
}

pub fn assert_learns_by_heart(device: &str) {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!(
        "train tiny.toml --pairs pairs.tsv --from SHIPPED --out run --device {device}"
    ));
    sandbox.succeeds("export run --out model");
    let checker = Checker::from_model(load(&sandbox.path("model")));
    let pairs = fs::read_to_string(sandbox.path("pairs.tsv")).unwrap();
    assert_eq!(pairs.lines().count(), 50);
    for (source, target) in pairs.lines().map(|line| line.split_once('\t').unwrap()) {
        assert_eq!(
            fix(source, &checker.check(source, &Options::default()).unwrap()).unwrap(),
            target
        );
    }
}
