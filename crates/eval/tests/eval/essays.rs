use emend_eval::corpus::{Format, essays};
use proptest::prelude::*;
use serde_json::json;

use crate::corpus::{check, error};
use crate::seeded;

/// An essay's line, from text with edits written as `[old>new]` or `[old>new>type]`.
pub fn essay(marked: &str) -> String {
    let (mut text, mut edits) = (String::new(), Vec::new());
    for piece in marked.split(['[', ']']) {
        let mut fields = piece.split('>');
        let start = text.chars().count();
        text += fields.next().unwrap();
        let mut edit = vec![json!(start), json!(text.chars().count())];
        edit.extend(fields.map(|field| json!((field != "null").then_some(field))));
        edits.extend((edit.len() > 2).then_some(edit));
    }
    json!({"text": text, "edits": [[0, edits]], "id": "x"}).to_string()
}

fn check_essay(marked: &str, expected: &[&str]) {
    check(Format::Essays, &essay(marked), expected);
}

#[test]
fn offsets_count_code_points() {
    check_essay(
        "Café 😀 [are>is] open.\n\nIt [go>goes] well[>.]",
        &[
            "Café 😀 are open. > Café 😀 is open.",
            "It go well > It goes well.",
        ],
    );
}

#[test]
fn a_missing_word_leaves_no_trace_in_the_spacing() {
    check_essay(
        "I took [>the>MD] bus ([>a>MD] red one) to get [>there>MY].",
        &["I took bus (red one) to get. > I took the bus (a red one) to get there."],
    );
}

#[test]
fn corrections_get_the_spacing_they_need() {
    check_essay(
        "We met [to>] him[,>and] she left [out>].",
        &["We met to him, she left out. > We met him and she left."],
    );
}

#[test]
fn an_edit_across_two_sentences_keeps_them_together() {
    check_essay(
        "I left[. Because> because] it rained. Bye.",
        &[
            "I left. Because it rained. > I left because it rained.",
            "Bye. > Bye.",
        ],
    );
}

#[test]
fn a_word_missing_at_a_sentences_start_goes_with_that_sentence() {
    check_essay(
        "Hi. [>The] sun rose.",
        &["Hi. > Hi.", "sun rose. > The sun rose."],
    );
}

#[test]
fn only_the_outermost_correction_is_applied() {
    let nested =
        |outer| json!({"text": "a bb c", "edits": [[0, [[2, 4, "x"], [2, 6, outer]]]]}).to_string();
    check(Format::Essays, &nested(Some("y")), &["a bb c > a y"]);
    check(Format::Essays, &nested(None), &["a bb c > a x c"]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let with = |edit: &str| {
        error(
            Format::Essays,
            &format!("\n{{\"text\": \"é\", \"edits\": [[0, [{edit}]]]}}"),
        )
    };
    assert_eq!(
        with(r#"[0, 2, "e"]"#),
        "line 2: the edit 0..2 runs past the essay's 1 characters"
    );
    assert_eq!(
        with(r#"[1, 0, "e"]"#),
        "line 2: the edit 1..0 ends before it starts"
    );
    assert!(with("[0]").contains("an edit as [start, end, correction]"));
    assert!(error(Format::Essays, "{}").contains("missing field `text`"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn marks_still_point_at_their_text(
        text in "So[ab😀é .(\n]{0,30}",
        edits in prop::collection::vec((0..33_usize, 0..33_usize, prop::option::of("[a ,]{0,2}")), 0..4),
    ) {
        let characters: Vec<_> = text.chars().collect();
        let solid = |text: &str| text.replace(char::is_whitespace, "");
        let edits: Vec<_> = edits.into_iter().map(|(a, b, correction)| {
            let [start, end] = [a.min(b), a.max(b)].map(|offset| offset.min(characters.len()));
            // The type carries the text that the mark must still point at.
            (start, end, correction, solid(&String::from_iter(&characters[start..end])))
        }).collect();
        let read = essays::parse(&json!({"text": text, "edits": [[0, edits]]}).to_string()).unwrap();

        let sources: String = read.iter().map(|sentence| sentence.pair.source.as_str()).collect();
        prop_assert_eq!(solid(&sources), solid(&text));
        prop_assert_eq!(read.iter().map(|sentence| sentence.marks.len()).sum::<usize>(), edits.len());
        for sentence in &read {
            for mark in &sentence.marks {
                prop_assert_eq!(&Some(solid(mark.span.slice(&sentence.pair.source))), &mark.kind);
            }
        }
    }
}
