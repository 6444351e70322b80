use emend_eval::corpus::{Format, Pair, detokenise, parallel};
use proptest::prelude::*;

use crate::{m2_block, seeded};

fn shown(pairs: &[Pair]) -> Vec<String> {
    pairs
        .iter()
        .map(|pair| format!("{} > {}", pair.source, pair.target))
        .collect()
}

/// Also as Windows would save the file.
pub fn check(format: Format, text: &str, expected: &[&str]) {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for text in [text, &windows] {
        assert_eq!(shown(&format.pairs(text).unwrap()), expected);
    }
}

pub fn error(format: Format, text: &str) -> String {
    format.pairs(text).unwrap_err().to_string()
}

#[test]
fn m2_gives_a_typed_pair_for_each_annotator() {
    let block = m2_block("He do n't care .", &[("1 2", "does", 0), ("1 2", "did", 1)]);
    check(
        Format::M2,
        &block,
        &[
            "He don't care. > He doesn't care.",
            "He don't care. > He didn't care.",
        ],
    );
}

#[test]
fn lang8_entries_give_a_pair_for_each_correction() {
    let entries =
        "2\t7\turl\t0\tIt 's cat .\tIt 's a cat .\tIt 's my cat .\n0\t7\turl\t1\tYes !\n\n";
    check(
        Format::Lang8,
        entries,
        &[
            "It's cat. > It's a cat.",
            "It's cat. > It's my cat.",
            "Yes! > Yes!",
        ],
    );
}

#[test]
fn raw_lang8_loses_its_markup_and_its_other_languages() {
    let journals = concat!(
        r#"["1","2","English","Thai",["I goed home.","Bye."],"#,
        r#"[["I [sline]goed[/sline] [f-red]went[/f-red] home.",null],[]]]"#,
        "\n",
        r#"["3","4","French","Thai",["Salut."],[[]]]"#,
        "\n[\"5\",\"6\",\"English\",\"Thai\",[\"A\u{1}bell.\"],[[]]]",
    );
    check(
        Format::Lang8Raw,
        journals,
        &[
            "I goed home. > I went home.",
            "Bye. > Bye.",
            "A bell. > A bell.",
        ],
    );
}

#[test]
fn parallel_text_comes_in_one_file_or_two() {
    check(
        Format::Tsv,
        "He go.\tHe goes.\n\nOk\tOk",
        &["He go. > He goes.", "Ok > Ok"],
    );
    let pairs = parallel("\u{feff}I ca nt go .\r\n\r\n", "I ca n't go .\n\n").unwrap();
    assert_eq!(shown(&detokenise(&pairs)), ["I cant go. > I can't go."]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    assert_eq!(
        error(Format::Tsv, "a\tb\nc"),
        "line 2: expected one tab between a source and a target, found 0"
    );
    assert_eq!(
        error(Format::Lang8, "a\tb"),
        "line 1: expected at least 5 fields between tabs, found 2"
    );
    assert_eq!(
        error(Format::Lang8, "x\t1\turl\t0\tHi"),
        r#"line 1: expected the number of corrections, found "x""#
    );
    assert_eq!(
        error(Format::Lang8Raw, r#"[1,2,"English","Thai",["Hi"],[]]"#),
        "line 1: 1 sentences have 0 lists of corrections"
    );
    assert_eq!(
        parallel("a\nb", "a").unwrap_err().to_string(),
        "the target file has 1 lines, but there are 2 source sentences"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_gives_single_spaced_pairs_or_a_line_number(text in "((1\t1\tu\t0\t)?[a é'.\t\r]{0,9}\n){0,3}") {
        for format in [Format::Lang8, Format::Tsv] {
            match format.pairs(&text) {
                Ok(pairs) => prop_assert!(pairs.iter().all(|pair| !pair.source.contains("  ") && pair.target.trim() == pair.target)),
                Err(error) => prop_assert!((1..=text.lines().count()).contains(&error.line)),
            }
        }
    }
}
