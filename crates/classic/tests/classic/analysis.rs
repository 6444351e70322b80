use emend_classic::{Accuracy, Analyser, Stored, Treebank};

use crate::language::{ANALYSER, conllu};
use crate::{as_saved_on_windows, refusal};

#[test]
fn a_new_sentence_is_tagged_and_chunked() {
    let found = ANALYSER.analyse(&["They", "saw", "a", "big", "apple", "."]);
    let shown: Vec<_> = found
        .iter()
        .map(|word| format!("{}/{}", word.tag, word.chunk.label()))
        .collect();
    assert_eq!(shown.join(" "), "PRP/B VBD/O DT/O JJ/B NN/I ./O");
}

#[test]
fn accuracy_counts_the_words_that_agree() {
    let text = conllu();
    let (_, held_out) = Treebank::parse(&text).unwrap().hold_out(4).unwrap();
    assert_eq!(
        ANALYSER.accuracy(&held_out),
        Accuracy {
            tags: 1.0,
            chunks: 1.0
        }
    );

    let text = text.replace("\tPRP\t", "\tX\t");
    let accuracy = ANALYSER.accuracy(&Treebank::parse(&text).unwrap());
    assert_eq!([accuracy.tags, accuracy.chunks], [45.0 / 53.0; 2]);
}

#[test]
fn a_treebank_saved_on_windows_trains_the_same() {
    let text = as_saved_on_windows(&conllu());
    let analyser = Analyser::train(&Treebank::parse(&text).unwrap(), 0);
    assert!(analyser.to_bytes() == ANALYSER.to_bytes());
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |text| refusal(Treebank::parse(text));
    assert_eq!(error("# only a comment"), "the treebank holds no sentences");
    assert_eq!(
        error("\n1\tGo\t_\t_\tVB"),
        "line 2 of the treebank: expected 10 columns between tabs, found 5"
    );
    assert_eq!(
        error("1\tGo\t_\tVERB\t_\t_\t0\troot\t_\t_"),
        "line 1 of the treebank: the fifth column has no Penn tag"
    );
    assert_eq!(
        error("1\tGo\t_\t_\tVB\t_\t_\t_\t_\t_"),
        r#"line 1 of the treebank: expected the number of a head, found "_""#
    );
    let tiny = Treebank::parse("1\tGo\t_\t_\tVB\t_\t0\troot\t_\t_").unwrap();
    assert_eq!(
        refusal(tiny.hold_out(10)),
        "the treebank is too small to hold a part out"
    );
}
