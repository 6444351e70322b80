use crate::support::{Sandbox, load};

const WRONG: &str =
    "S My brother work in a bank .\nA 2 3|||SVA|||works|||REQUIRED|||-NONE-|||0\n\n";
const MISSED: &str =
    "S The sun rises in the east .\nA 5 6|||Wci|||west|||REQUIRED|||-NONE-|||0\n\n";

fn with_corpora() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "eval/conll13/official-preprocessed.m2",
        format!("{WRONG}{MISSED}"),
    );
    sandbox.write("eval/jfleg/dev.ref.m2", WRONG);
    sandbox.write("eval/cweb/CWEB-G.dev.m2", WRONG);
    sandbox.write("eval/cweb/CWEB-S.dev.m2", "S Please close the door .\n");
    for number in 0..4 {
        sandbox.write(
            &format!("eval/jfleg/dev.ref{number}"),
            "My brother works in a bank .\n",
        );
    }
    sandbox.write(
        "eval/everyday.jsonl",
        r#"{"kind": "a", "text": "She have a cold.", "accept": ["She has a cold."]}"#,
    );
    sandbox
}

#[test]
fn any_systems_output_is_scored() {
    let sandbox = Sandbox::new();
    sandbox.write("gold.m2", format!("{WRONG}{MISSED}"));
    sandbox.write(
        "output",
        "My brother works in a bank .\nThe sun rises in the east .\n",
    );
    assert_eq!(
        sandbox.succeeds("score m2 output gold.m2"),
        "P 100.00, R 50.00, F0.5 83.33\n"
    );
    assert_eq!(
        sandbox.succeeds("score gleu output output output"),
        "GLEU 100.00\n"
    );
    sandbox.write("output", "Only one line .\n");
    sandbox.fails(
        "score m2 output gold.m2",
        "cannot score output against gold.m2",
    );
}

#[test]
fn a_reader_that_stops_early_loses_no_file() {
    let sandbox = with_corpora();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command("score --model SHIPPED --data . --plot plot.svg");
    assert!(command.stdout(writer).status().unwrap().success());
    assert!(sandbox.path("plot.svg").exists());
}

#[test]
fn a_model_gets_a_report_and_a_plot() {
    let sandbox = with_corpora();
    let report = sandbox.succeeds("score --model SHIPPED --data . --plot plot.svg");
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "CoNLL-2013 P 100.00, R 50.00, F0.5 83.33",
        "Development 94.44",
        "JFLEG GLEU 100.00",
        "0.00% of sentences flagged",
        "fixed 1 of 1 errors",
        "agreement 3 100 3 100",
    ] {
        assert!(report.contains(expected), "{expected} is not in {report}");
    }
    assert!(
        String::from_utf8(sandbox.read("plot.svg"))
            .unwrap()
            .contains("JFLEG dev")
    );
    sandbox.fails(
        "score --model SHIPPED --data . --test",
        "official-2014.combined.m2",
    );
}

#[test]
fn a_run_shows_its_scores_and_its_model_can_be_calibrated() {
    let sandbox = with_corpora();
    let log =
        sandbox.succeeds("train tiny.toml --pairs pairs.tsv --from SHIPPED --out run --data .");
    assert!(
        log.contains("subwords a second") && log.contains("development 100.0"),
        "{log}"
    );
    sandbox.succeeds("export run --out model");
    let before = load(&sandbox.path("model")).calibration;
    sandbox.succeeds("calibrate model --data .");
    let after = load(&sandbox.path("model")).calibration;
    assert!(after != before && after.offsets.contains_key("agreement"));
}
