use serde_json::json;

use crate::sandbox::Sandbox;
use crate::{RIGHT, WRONG};

#[test]
fn check_shows_the_line_an_underline_and_the_fix() {
    let run = Sandbox::new()
        .with("a.txt", WRONG)
        .with("b.txt", RIGHT)
        .run("check a.txt b.txt");
    let expected = r#"
 --> a.txt:1:12
  |
1 | My brother work in a bank.
  |            ^^^^
  = fix: "works""#;
    assert!(
        run.stdout.starts_with("agreement: ") && run.stdout.contains(expected),
        "{run:?}"
    );
    assert_eq!(
        (run.code, &*run.stderr),
        (1, "Checked 2 texts: 1 suggestion.\n")
    );
}

#[test]
fn a_correct_text_is_clean() {
    let run = Sandbox::new().pipe("check --format json", RIGHT);
    assert_eq!(
        run.records(),
        [json!({"path": "<stdin>", "suggestions": []})]
    );
    assert_eq!(run.code, 0);
}

#[test]
fn json_counts_a_byte_order_mark_in_offsets_but_not_in_columns() {
    let run = Sandbox::new().pipe(
        "check --format json",
        format!("\u{feff}{WRONG}\r\n你好。\r\n\r\n{WRONG}"),
    );
    let records = run.records();
    let places: Vec<_> = (records[0]["suggestions"].as_array().unwrap().iter())
        .map(|found| json!(["start", "end", "line", "column", "original"].map(|key| &found[key])))
        .collect();
    assert_eq!(
        places,
        [
            json!([14, 18, 1, 12, "work"]),
            json!([56, 60, 5, 12, "work"])
        ]
    );
    assert_eq!(run.code, 1);
}

#[test]
fn github_gets_an_annotation() {
    let run = Sandbox::new()
        .with("a.txt", WRONG)
        .run("check --format github .");
    let start = "::warning file=a.txt,line=1,endLine=1,col=12,endColumn=15,title=agreement::";
    assert!(run.stdout.starts_with(start), "{run:?}");
    assert_eq!((run.code, run.stdout.lines().count()), (1, 1));
}

#[test]
fn an_error_outranks_findings() {
    let run = Sandbox::new()
        .with("a.txt", WRONG)
        .run("check missing.txt a.txt");
    run.assert_error("missing.txt");
    assert!(run.stdout.contains("a.txt:1:12"), "{run:?}");
}

#[test]
fn fix_changes_no_other_byte() {
    let around =
        |sentence: &str| format!("\u{feff}\x1b\x07\r\n\r\n\t{}  \r\n\r\n👍🏽", sentence.trim());
    let run = Sandbox::new().pipe("fix", around(WRONG));
    assert_eq!((run.code, run.stdout), (0, around(RIGHT)));
}

#[test]
fn a_diff_covers_only_the_files_that_would_change() {
    let sandbox = Sandbox::new().with("a.txt", WRONG).with("b.txt", RIGHT);
    let run = sandbox.run("fix --diff a.txt b.txt");
    assert_eq!(
        run.stdout,
        format!("--- a.txt\n+++ a.txt\n@@ -1 +1 @@\n-{WRONG}+{RIGHT}")
    );
    assert_eq!((run.code, &*sandbox.read("a.txt")), (0, WRONG));
}

#[cfg(unix)]
#[test]
fn no_format_passes_on_control_characters_in_a_name() {
    let sandbox = Sandbox::new().with("\x1b[2J\u{9b}\n::error::.txt", WRONG);
    for arguments in [
        "check .",
        "check --format json .",
        "check --format github .",
        "fix --diff .",
    ] {
        let stdout = sandbox.run(arguments).stdout;
        assert!(stdout.contains("[2J"), "{stdout}");
        assert!(
            !stdout.contains(['\x1b', '\u{9b}']) && !stdout.contains("\n::error"),
            "{stdout}"
        );
    }
}
