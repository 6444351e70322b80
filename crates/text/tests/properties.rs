use emend_text::{Span, sentences, tokens};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn awkward_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "[a-zA-Z]{1,8}",
        "[ .,!?'’\"()`@/\\-\r\n\u{a0}\u{301}\u{200d}\u{feff}👍🏽é]",
        " ",
        "\\PC"
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

/// Spans are in order, not empty, and leave out nothing but white space.
fn assert_partition(text: &str, spans: impl IntoIterator<Item = Span>) {
    let is_blank = |gap: &str| gap.chars().all(|c| c.is_whitespace() || c == '\u{feff}');
    let mut covered = 0;
    for span in spans {
        assert!(is_blank(&text[covered..span.start]));
        assert!(!span.slice(text).is_empty());
        covered = span.end;
    }
    assert!(is_blank(&text[covered..]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn tokens_and_sentences_cover_the_text(text in awkward_text()) {
        assert_partition(&text, tokens(&text).into_iter().map(|token| token.span));
        assert_partition(&text, sentences(&text));
    }
}
