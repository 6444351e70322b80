use emend_classic::{LanguageModel, NgramSettings, WordId};
use proptest::prelude::*;

use crate::language::language_model;
use crate::{as_saved_on_windows, refusal, seeded};

/// The 3-gram's suffix, "a b", has been pruned away.
const PRUNED: &str = "A comment.\n\n\\data\\\nngram 1=4\nngram 2=1\nngram 3=1\n\n\
    \\1-grams:\n-99 <s> -0.5\n-1 </s>\n-2 a -0.25\n-3 b -0.125\n\n\
    \\2-grams:\n-0.5 <s> a -1\n\n\\3-grams:\n-0.75 <s> a b\n\n\\end\\\n";

fn arpa(model: &LanguageModel) -> String {
    let mut bytes = Vec::new();
    model.write_arpa(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn of_characters(order: u8, min_count: usize, sentences: &[String]) -> LanguageModel {
    let sentences = sentences
        .iter()
        .map(|sentence| sentence.chars().map(String::from));
    LanguageModel::from_tokens(&NgramSettings { order, min_count }, sentences).unwrap()
}

#[test]
fn a_small_model_has_the_probabilities_worked_out_by_hand() {
    let model = of_characters(2, 1, &["ab".into(), "ab".into(), "b".into()]);
    // "a", "b" and the end follow 1, 2 and 1 different words, and give up 2 of those 4 to share.
    let alone = (2.0 - 1.0 + 2.0 / 4.0) / 4.0;
    let (_, after_a) = model.advance(model.start(), model.id("a"));
    let found = model.advance(after_a, model.id("b")).0.exp();
    assert!((found - (2.0 - 1.0 + alone) / 2.0).abs() < 1e-6, "{found}");
}

#[test]
fn a_word_that_follows_many_others_is_likelier_in_a_new_context() {
    let mut sentences = vec!["San Francisco"; 9];
    sentences.extend(["my glasses", "her glasses", "new glasses"]);
    let model = LanguageModel::from_sentences(&NgramSettings::default(), &sentences).unwrap();
    let settings = NgramSettings {
        min_count: 1,
        ..NgramSettings::default()
    };
    let full = LanguageModel::from_sentences(&settings, &sentences).unwrap();
    assert!(full.score("old glasses") > full.score("old Francisco"));
    assert_eq!([model.knows("my"), full.knows("my")], [false, true]);
}

#[test]
fn hypotheses_that_end_alike_share_a_state() {
    let model = language_model();
    let state = |words: &str| {
        words.split(' ').fold(model.start(), |state, word| {
            model.advance(state, model.id(word)).1
        })
    };
    assert_eq!(state("We saw a big dog"), state("It ate big DOG"));
    assert_ne!(state("We saw a"), state("hose and a"));
    assert_eq!(model.id("</s>"), WordId::UNKNOWN);
}

#[test]
fn another_toolkits_file_backs_off_as_written() {
    for text in [PRUNED, &as_saved_on_windows(PRUNED)] {
        let model = LanguageModel::from_arpa(text).unwrap();
        for (sentence, expected) in [("a b", -2.375), ("a", -2.75), ("b", -4.625)] {
            let found = model.score(sentence) / std::f32::consts::LN_10;
            assert!((found - expected).abs() < 1e-5, "{sentence}: {found}");
        }
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let check = |old, new, line: usize, cause: &str| {
        let found = refusal(LanguageModel::from_arpa(&PRUNED.replace(old, new)));
        assert_eq!(found, format!("line {line} of the ARPA file: {cause}"));
    };
    check("\\data\\", "", 20, "there is no `\\data\\` line");
    check("\\end\\", "", 20, "the file stops before `\\end\\`");
    check("2=1", "2=x", 5, "expected `ngram 2=COUNT`");
    check(
        "1=4",
        "1=5",
        14,
        "the header announces 5 1-grams, but there are 4",
    );
    check("-3 b", "NaN b", 12, r#"expected a logarithm, found "NaN""#);
    check("-3 b", "-3 a", 12, r#""a" is listed twice"#);
    check("<s> a b", "<s> a c", 18, r#""c" is not among the 1-grams"#);
    check("<s> a b", "b a b", 18, r#"the context "b a" is not listed"#);
    assert_eq!(
        refusal(LanguageModel::from_sentences(
            &NgramSettings::default(),
            &[" "]
        )),
        "the prose holds no words"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_probabilities_after_any_context_sum_to_one(
        sentences in prop::collection::vec("[a-f ]{1,12}", 1..25),
        order in 1..6_u8,
        min_count in 1..3_usize,
        context in "[a-g]{0,6}",
    ) {
        let model = of_characters(order, min_count, &sentences);
        let mut state = model.start();
        for next in sentences[0].chars().chain(context.chars()) {
            let total: f32 = model.ids().map(|word| model.advance(state, word).0.exp()).sum();
            prop_assert!((total - 1.0).abs() < 1e-5, "{total}");
            state = model.advance(state, model.id(&next.to_string())).1;
        }
    }

    #[test]
    fn a_model_comes_back_from_arpa_unchanged(
        sentences in prop::collection::vec("[abé \\\\]{1,8}", 1..8),
        order in 1..5_u8,
        probe in "([abcé] ){0,8}",
    ) {
        let model = of_characters(order, 1, &sentences);
        let read = LanguageModel::from_arpa(&arpa(&model)).unwrap();
        prop_assert_eq!(read.score(&probe), model.score(&probe));
        prop_assert_eq!(arpa(&read), arpa(&model));
    }

    #[test]
    fn a_damaged_file_is_refused_or_usable(at in 0..PRUNED.len(), junk in "[ab1 \n\\\\]?") {
        let mut text = PRUNED.to_owned();
        text.replace_range(at..=at, &junk);
        match LanguageModel::from_arpa(&text) {
            Ok(model) => prop_assert!(model.score("a b c a").is_finite()),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
