use emend_eval::m2::{Score, parse, score};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{m2_block, seeded};

/// The correct, proposed and gold edits.
fn counts(source: &str, hypothesis: &str, edits: &[(&str, &str, usize)]) -> [usize; 3] {
    let score = score(&[hypothesis], &parse(&m2_block(source, edits)).unwrap()).unwrap();
    [score.correct, score.proposed, score.gold]
}

#[test]
fn any_alternative_is_right() {
    let gold = [("1 2", "goes||went", 0)];
    assert_eq!(counts("She go home", "She went home", &gold), [1, 1, 1]);
    assert_eq!(counts("She go home", "She going home", &gold), [0, 1, 1]);
    assert_eq!(counts("She go home", "She go home", &gold), [0, 0, 1]);
}

#[test]
fn changes_are_grouped_as_the_annotator_grouped_them() {
    let (source, hypothesis) = ("feed word in", "feed a word into");
    assert_eq!(
        counts(source, hypothesis, &[("1 3", "a word into", 0)]),
        [1, 1, 1]
    );
    assert_eq!(
        counts(source, hypothesis, &[("1 1", "a", 0), ("2 3", "into", 0)]),
        [2, 2, 2]
    );
    assert_eq!(
        counts(source, hypothesis, &[("1 2", "a word", 0)]),
        [1, 2, 1]
    );
}

#[test]
fn a_substitution_may_be_a_deletion_and_an_insertion() {
    assert_eq!(
        counts("a b c", "a x c", &[("1 2", "", 0), ("2 2", "x", 0)]),
        [2, 2, 2]
    );
}

#[test]
fn an_edit_takes_in_two_unchanged_tokens_at_most() {
    assert_eq!(counts("a b c d", "x b c y", &[]), [0, 1, 0]);
    assert_eq!(counts("a b c d e", "x b c d y", &[]), [0, 2, 0]);
    assert_eq!(
        counts("a b c d e", "x b c d y", &[("0 5", "x b c d y", 0)]),
        [0, 2, 1]
    );
}

#[test]
fn an_insertion_is_credited_once() {
    assert_eq!(
        counts("is cat", "is a a cat", &[("1 1", "a", 0)]),
        [1, 2, 1]
    );
}

#[test]
fn the_kinder_annotator_counts() {
    let gold = [("0 1", "x", 0), ("2 3", "z", 0), ("1 2", "y", 1)];
    assert_eq!(counts("a b c", "a y c", &gold), [1, 1, 1]);
    assert_eq!(counts("a b c", "x b c", &gold), [1, 1, 2]);
    assert_eq!(counts("a b c", "a b c", &gold), [0, 0, 1]);
}

#[test]
fn a_long_sentence_of_repeats_or_rewritten_whole_is_scored() {
    assert_eq!(
        counts(&"a ".repeat(2000), &"a ".repeat(1999), &[("7 8", "", 0)]),
        [1, 1, 1]
    );
    assert_eq!(
        counts(&"a ".repeat(250), &"b ".repeat(250), &[("7 8", "b", 0)]),
        [1, 3, 1]
    );
}

#[test]
fn a_score_shows_percentages() {
    let score = Score {
        correct: 1,
        proposed: 2,
        gold: 4,
    };
    assert_eq!(score.to_string(), "P 50.00, R 25.00, F0.5 41.67");
    assert_eq!(
        Score {
            gold: 3,
            ..Score::default()
        }
        .to_string(),
        "P 100.00, R 0.00, F0.5 0.00"
    );
}

#[test]
fn a_missing_line_is_an_error() {
    let error = score(&["a", "b"], &parse("S a\n\nS b\n\nS c").unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the hypothesis has 2 lines, but there are 3 source sentences"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_annotators_own_correction_is_perfect(changed in vec(any::<bool>(), 0..20)) {
        let source: Vec<_> = (0..changed.len()).map(|index| format!("w{index}")).collect();
        let offsets: Vec<_> =
            (0..changed.len()).filter(|&i| changed[i]).map(|i| format!("{i} {}", i + 1)).collect();
        let edits: Vec<_> = (offsets.iter().zip(["", "x", "y z"].iter().cycle()))
            .map(|(offsets, correction)| (offsets.as_str(), *correction, 0))
            .collect();
        let gold = parse(&m2_block(&source.join(" "), &edits)).unwrap();
        let hypothesis = gold[0].corrected(0).unwrap().join(" ");
        prop_assert_eq!(counts(&source.join(" "), &hypothesis, &edits), [edits.len(); 3]);
    }

    #[test]
    fn edits_are_proposed_exactly_when_something_changed(
        source in vec(select(&["a", "b", "c"]), 2..8),
        hypothesis in vec(select(&["a", "b", "c"]), 0..8),
    ) {
        let edits = [("0 0", "a", 0), ("1 2", "b||c a||-NONE-", 0)];
        let [correct, proposed, gold] = counts(&source.join(" "), &hypothesis.join(" "), &edits);
        prop_assert!(correct <= proposed.min(gold));
        prop_assert_eq!(proposed == 0, source == hypothesis);
    }
}
