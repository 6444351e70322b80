use emend_eval::everyday::{parse, score};
use emend_text::{Corrector, Edit, tokens};

struct GoBecomesGoes;

impl Corrector for GoBecomesGoes {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let found = tokens(text)
            .into_iter()
            .filter(|token| token.span.slice(text) == "go");
        found.map(|token| Edit::new(token.span, "goes")).collect()
    }
}

#[test]
fn the_report_counts_fixes_and_false_alarms_and_lists_failures() {
    let cases = r#"
{"kind": "error/agreement", "text": "She go.", "accept": ["She went.", "She goes."]}
{"kind": "error/agreement", "text": "She run.", "accept": ["She runs."]}
{"kind": "correct/plain", "text": "We go.", "accept": ["We go."]}
{"kind": "correct/plain", "text": "We run.", "accept": ["We run."]}
"#;
    let report = score(&GoBecomesGoes, &parse(cases).unwrap()).unwrap();
    let summary = "fixed 1 of 2 errors, flagged 1 of 2 correct texts";
    assert_eq!(report.to_string(), summary);
    let failures =
        "correct/plain\n  We go.\n    -> We goes.\nerror/agreement\n  She run.\n    -> (unchanged)";
    assert_eq!(format!("{report:#}"), format!("{summary}\n{failures}"));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |json: &str| {
        parse(&format!("\u{feff}\r\n{json}\r\n"))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(r#"{"kind": "k"}"#),
        "line 2: missing field `text` at column 13"
    );
    assert_eq!(
        error(r#"{"kind": "k", "text": "t", "accept": []}"#),
        "line 2: `accept` lists no result"
    );
}
