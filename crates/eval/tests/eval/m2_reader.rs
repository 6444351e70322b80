use emend_eval::m2::{Sentence, parse};

use crate::m2_block;

fn sentence(source: &str, edits: &[(&str, &str, usize)]) -> Sentence {
    parse(&m2_block(source, edits)).unwrap().remove(0)
}

fn corrected(sentence: &Sentence, annotator: usize) -> Option<String> {
    sentence.corrected(annotator).map(|tokens| tokens.join(" "))
}

#[test]
fn each_annotator_has_their_own_correction() {
    let edits = [
        ("2 3", "-NONE-", 1),
        ("1 2", "goes||went", 0),
        ("1 1", "will", 1),
        ("-1 -1", "-NONE-", 2),
    ];
    let sentence = sentence("She go to home", &edits);
    assert_eq!(corrected(&sentence, 0).unwrap(), "She goes to home");
    assert_eq!(corrected(&sentence, 1).unwrap(), "She will go home");
    assert_eq!(corrected(&sentence, 2).unwrap(), "She go to home");
    assert_eq!(corrected(&sentence, 3), None);
    assert!(!sentence.is_clean());
}

#[test]
fn overlapping_edits_give_no_correction() {
    assert_eq!(
        corrected(&sentence("a b c", &[("0 2", "x", 0), ("1 3", "y", 0)]), 0),
        None
    );
}

#[test]
fn no_annotation_and_noop_are_both_clean() {
    let corpus =
        parse("S Fine .\n\nS Good .\nA 0 0|||noop|||-NONE-|||REQUIRED|||-NONE-|||1").unwrap();
    assert_eq!(
        corpus.iter().map(Sentence::is_clean).collect::<Vec<_>>(),
        [true, true]
    );
    assert_eq!(corrected(&corpus[0], 0).unwrap(), "Fine .");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let plain = m2_block("She go", &[("1 2", "goes", 0)]) + "S\n\nS Fine .\n";
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    assert_eq!(parse(&windows).unwrap(), parse(&plain).unwrap());
    assert_eq!(parse(&plain).unwrap().len(), 3);
}

#[test]
fn an_edit_past_the_end_is_left_out() {
    assert!(sentence("a b", &[("4 4", ".", 0)]).is_clean());
}

#[test]
fn offsets_count_a_token_of_white_space() {
    let sentence = sentence(
        "it is   good film",
        &[("2 3", "", 0), ("3 3", "a", 0), ("5 5", ".", 0)],
    );
    assert_eq!(corrected(&sentence, 0).unwrap(), "it is a good film .");
    assert_eq!(sentence.annotations[0].edits.len(), 2);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |text: &str| parse(text).unwrap_err().to_string();
    assert_eq!(
        error("She go home"),
        "line 1: expected a line that starts with `S ` or `A `"
    );
    assert_eq!(
        error("S a\n\nA 0 1"),
        "line 3: an `A` line must follow an `S` line"
    );
    assert_eq!(
        error("S a\nA 0 1|||X"),
        "line 2: expected 6 fields between `|||`, found 2"
    );
    assert_eq!(
        error("S a\nA 0 1|||X|||b|||REQUIRED|||-NONE-|||me"),
        r#"line 2: expected an annotator's number, found "me""#
    );
    assert_eq!(
        error(&m2_block("a", &[("0 x", "b", 0)])),
        r#"line 2: expected a start and an end offset, found "0 x""#
    );
    assert_eq!(
        error(&m2_block("a", &[("1 0", "b", 0)])),
        r#"line 2: the edit "1 0" ends before it starts"#
    );
}
