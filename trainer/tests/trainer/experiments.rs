use std::fs::{self, File};
use std::path::PathBuf;

use crate::support::{Sandbox, in_project};

const RUN: &str = "experiment trial.toml --data . --out out";

const GOLD: &str = "S <b> It depends in luck .\nA 3 4|||Prep|||on|||REQUIRED|||-NONE-|||0\n";

const TRIAL: &str = r#"title = "A <trial>"
seed = 1

[[step]]
name = "always"
kind = "classic"
system.baseline = { words = "prepositions" }
sweep = { "system.baseline.always" = ["of", "on", "at"] }

[[step]]
name = "scores"
kind = "m2"
system = "always"
gold = ["gold.m2"]
development = true

[[step]]
name = "winner"
kind = "best"
of = ["scores"]
"#;

impl Sandbox {
    fn with_trial(trial: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("trial.toml", trial);
        sandbox.write("gold.m2", GOLD);
        sandbox
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn counts(&self, expected: &str) {
        let printed = self.succeeds(RUN);
        assert!(printed.contains(&format!("\n{expected};")), "{printed}");
    }

    fn corrects(&self, systems: &str, text: &str, expected: &str) {
        self.write("text.txt", text);
        assert_eq!(
            self.succeeds(&format!("correct text.txt {systems}")),
            expected
        );
    }

    fn runs_of(&self, kind: &str) -> Vec<PathBuf> {
        let runs = fs::read_dir(self.path("out/steps")).unwrap();
        runs.map(Result::unwrap)
            .filter(|run| run.file_name().to_string_lossy().starts_with(kind))
            .map(|run| run.path())
            .collect()
    }
}

#[test]
fn the_smoke_experiment_runs_every_system_and_then_reuses_every_step() {
    let sandbox = Sandbox::new();
    let run = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_emend-train"));
        command.arg("experiment");
        command.arg(in_project("trainer/experiments/smoke.toml"));
        let output = command.arg("--out").arg(sandbox.path("out")).output();
        let output = output.unwrap();
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{printed}");
        printed
    };
    assert!(run().contains(" run, 0 reused"));
    let report = sandbox.text("out/smoke/report.html");
    for part in ["<svg", "Copied", "Recognition F", "learner = svm"] {
        assert!(report.contains(part), "{part}");
    }
    assert!(run().contains("\n0 run, "));
    assert!(sandbox.text("out/smoke/report.html") == report);

    sandbox.corrects(
        "--system out/smoke/pipeline",
        "We saw a hose and a pony. She is engineer.\n",
        "We saw a horse and a pony. She is an engineer.\n",
    );
}

#[test]
fn the_long_experiments_are_valid() {
    let sandbox = Sandbox::new();
    let mut experiments = Vec::new();
    for file in fs::read_dir(in_project("trainer/experiments")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        if text.contains("\nseed = ") && name != "smoke.toml" {
            experiments.push(name.clone());
        }
        // An empty file stands in for each input, since a check only needs it to be there.
        let stand_in = |(index, part): (usize, _)| match index % 2 == 1 && str::contains(part, '/')
        {
            true => "empty",
            false => part,
        };
        let parts: Vec<_> = text.split('"').enumerate().map(stand_in).collect();
        let resources = "kind = 'prepare'\nresources = { scowl = 'empty', treebank = 'empty', \
            inflections = 'empty', pronunciations = 'empty', misspellings = [] }";
        sandbox.write(
            &name,
            parts.join("\"").replace("kind = \"prepare\"", resources),
        );
    }
    sandbox.write("empty", "");
    assert!(experiments.len() >= 6);
    for name in experiments {
        let printed = sandbox.succeeds(&format!("experiment {name} --data . --out out --check"));
        assert!(printed.contains(" × conll-"), "{printed}");
    }
}

#[test]
fn the_best_of_a_sweep_can_be_run_alone_or_in_a_pipeline() {
    let more = "[[step]]\nname = 'last'\nlike = 'winner'\n\
        system.baseline = { words = 'articles', always = 'the' }";
    let sandbox = Sandbox::with_trial(&format!("{TRIAL}{more}"));
    sandbox.counts("7 run, 0 reused");
    fs::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
    let winner = "--system moved/trial/winner";
    sandbox.corrects(winner, "Sit in a mat.\r\n", "Sit on a mat.\r\n");
    let both = format!("{winner} --system moved/trial/last");
    sandbox.corrects(&both, "Sit in a mat.", "Sit on the mat.");
    sandbox.corrects(&both, "", "");
}

#[test]
fn the_report_escapes_what_it_quotes() {
    let sandbox = Sandbox::with_trial(TRIAL);
    sandbox.succeeds(RUN);
    let report = sandbox.text("out/trial/report.html");
    assert!(report.contains("&lt;b&gt; It depends on luck") && report.contains("A &lt;trial&gt;"));
    assert!(!report.contains("<b>"));
}

#[test]
fn only_what_changed_or_was_not_finished_runs_again() {
    let sandbox = Sandbox::with_trial(TRIAL);
    sandbox.counts("6 run, 0 reused");
    sandbox.write("trial.toml", TRIAL.replace("\"at\"", "\"by\""));
    sandbox.counts("2 run, 4 reused");
    sandbox.write("trial.toml", TRIAL.replace("\"scores\"", "\"renamed\""));
    sandbox.counts("0 run, 6 reused");
    for run in sandbox.runs_of("m2") {
        fs::remove_file(run.join("result.json")).unwrap();
    }
    sandbox.counts("3 run, 3 reused");
    sandbox.write("gold.m2", GOLD.replace("luck", "you"));
    sandbox.counts("3 run, 3 reused");
    sandbox.write("trial.toml", TRIAL.replace("seed = 1", "seed = 2"));
    sandbox.counts("6 run, 0 reused");
}

#[test]
fn a_result_holds_its_settings_seed_size_and_the_time_of_all_sittings() {
    let corpus = "title = 'T'\nseed = 7\n[[step]]\nname = 'pairs'\nkind = 'corpus'\n\
        parallel = [['a', 'b']]\ntokenised = true";
    let sandbox = Sandbox::with_trial(corpus);
    sandbox.write("a", "He do n't care .\nGone .\n");
    sandbox.write("b", "He does n't care .\n\n");
    sandbox.succeeds(RUN);
    let run = &sandbox.runs_of("corpus")[0];
    let pairs = fs::read_to_string(run.join("pairs.tsv")).unwrap();
    assert_eq!(pairs, "He don't care.\tHe doesn't care.\n");

    fs::remove_file(run.join("result.json")).unwrap();
    fs::write(run.join("seconds.json"), "600.0").unwrap();
    sandbox.succeeds(RUN);
    let result: serde_json::Value =
        serde_json::from_slice(&fs::read(run.join("result.json")).unwrap()).unwrap();
    assert_eq!(result["seed"], 7);
    assert_eq!(result["settings"]["tokenised"], true);
    assert_eq!(result["outcome"]["sizes"][0][1], 1);
    assert!(result["seconds"].as_f64().unwrap() > 600.0);
}

#[test]
fn a_mistake_is_named_before_anything_runs() {
    for (right, wrong, cause) in [
        ("gold = ", "golden = ", "unknown field `golden`"),
        ("\"gold.m2\"", "\"absent.m2\"", "absent.m2"),
        ("\"m2\"", "\"m3\"", "unknown variant `m3`"),
        ("= true", "= 3", "development"),
        ("= true", "= false", "must rest on scores with `development"),
        ("\"at\"", "\"cat\"", "must be one of `words`"),
        ("\"winner\"", "\"scores\"", "two steps are named `scores`"),
        (
            "\"winner\"",
            "\"../up\"",
            "small letters, digits and hyphens",
        ),
        ("[\"scores\"]", "[\"winner\"]", "no earlier step is named"),
        (
            "kind = \"best\"",
            "like = \"always\"",
            "`always` is a sweep",
        ),
        (
            "kind = \"best\"\nof",
            "kind = \"translator\"\npairs",
            "`scores` makes scores, not pairs",
        ),
    ] {
        let sandbox = Sandbox::with_trial(&TRIAL.replace(right, wrong));
        sandbox.fails(RUN, cause);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn two_experiments_do_not_share_a_folder_at_once() {
    let sandbox = Sandbox::with_trial(TRIAL);
    sandbox.write("out/.lock", "");
    let lock = File::open(sandbox.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    sandbox.fails(RUN, "another experiment is running in out");
}

#[test]
fn a_folder_that_is_no_system_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.fails("correct --system absent", "absent is not a model folder");
    sandbox.write("loop/system.json", r#"{"pipeline": ["."]}"#);
    sandbox.fails("correct --system loop", "contains itself");
    sandbox.write("new/translator.json", r#"{"format_version": 99}"#);
    sandbox.fails("correct --system new", "it has format 99");
}
