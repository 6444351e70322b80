use std::num::NonZeroUsize;

use emend_engine::{Category, CheckError, Dialect, MAX_TEXT_BYTES, Options, Span, fix};

use crate::{CHECKER, load};

fn fixed(text: &str, set: impl FnOnce(&mut Options)) -> String {
    let mut options = Options::default();
    set(&mut options);
    fix(text, &CHECKER.check(text, &options).unwrap()).unwrap()
}

fn check(text: &str, expected: &str) {
    assert_eq!(fixed(text, |_| {}), expected);
}

#[test]
fn a_suggestion_says_where_what_and_why() {
    let found = CHECKER
        .check("I ate a apple.", &Options::default())
        .unwrap();
    let [found] = &found[..] else {
        panic!("{found:?}")
    };
    assert_eq!((found.start, found.end, &*found.original), (6, 7, "a"));
    assert_eq!(found.replacements[0], "an");
    assert_eq!(
        (found.category, &*found.message),
        (Category::Article, "Use “an” before a vowel sound.")
    );
}

#[test]
fn an_insertion_keeps_the_spacing() {
    check("She is  engineer.\r\n", "She is  an engineer.\r\n");
}

#[test]
fn a_misspelling_is_guessed_from_its_context() {
    check(
        "She wrote a long lettr to him.",
        "She wrote a long letter to him.",
    );
    check(
        "I hope you feel bettr soon.",
        "I hope you feel better soon.",
    );
}

#[test]
fn a_word_with_no_near_guess_is_marked_and_left_as_it_is() {
    let text = "It was a very glorptastic day.";
    let found = CHECKER.check(text, &Options::default()).unwrap();
    let [found] = &found[..] else {
        panic!("{found:?}")
    };
    assert_eq!(
        (&*found.original, found.replacements.len()),
        ("glorptastic", 0)
    );
}

#[test]
fn apostrophes_come_in_the_writers_style() {
    check("I dont know why it's late.", "I don't know why it's late.");
    check("I dont know why it’s late.", "I don’t know why it’s late.");
}

#[test]
fn the_users_words_and_protected_ranges_stay() {
    let text = "She wrote a long lettr to him.";
    assert_eq!(
        fixed(text, |options| options.words = vec!["Lettr".into()]),
        text
    );
    assert_eq!(
        fixed(text, |options| options.protected = vec![Span::new(18, 19)]),
        text
    );
}

#[test]
fn spelling_follows_a_dialect_only_once_it_is_chosen() {
    let text = "We like the colour and the flavor.";
    check(text, text);
    assert_eq!(
        fixed(text, |options| options.dialect = Dialect::Us),
        "We like the color and the flavor."
    );
    assert_eq!(
        fixed(text, |options| options.dialect = Dialect::Gb),
        "We like the colour and the flavour."
    );
}

#[test]
fn a_sentence_longer_than_the_network_reads_is_checked_to_its_end() {
    let start = "we walked along the river, then we had lunch in the park, ".repeat(15);
    let result = fixed(&format!("First {start}and then I ate a apple."), |_| {});
    assert!(result.ends_with("I ate an apple."), "{result}");
}

#[test]
fn threads_and_the_cache_change_nothing() {
    let text =
        "He have two cat. They was late. It is fine. We arrived to the station. I ate a apple.";
    let threaded = load().with_threads(NonZeroUsize::new(3).unwrap());
    let expected = CHECKER.check(text, &Options::default()).unwrap();
    assert!(expected.len() >= 3);
    for _ in ["cold", "cached"] {
        assert_eq!(threaded.check(text, &Options::default()).unwrap(), expected);
    }
}

#[test]
fn hundreds_of_words_with_no_end_are_checked_alike_on_any_number_of_threads() {
    let filler = "we walked along the river, then we had lunch in the park, ".repeat(18);
    let text = format!("First {filler}then I ate a apple, {filler}and then I ate a orange");
    let found = CHECKER.check(&text, &Options::default()).unwrap();
    let result = fix(&text, &found).unwrap();
    assert!(result.contains("an apple") && result.contains("an orange"));
    let threaded = load().with_threads(NonZeroUsize::new(3).unwrap());
    assert_eq!(threaded.check(&text, &Options::default()).unwrap(), found);
}

#[test]
fn a_text_over_the_limit_and_a_stale_suggestion_are_refused() {
    let long = " ".repeat(MAX_TEXT_BYTES + 1);
    assert!(matches!(
        CHECKER.check(&long, &Options::default()),
        Err(CheckError::TooLong(_))
    ));
    let found = CHECKER
        .check("I ate a apple.", &Options::default())
        .unwrap();
    assert!(fix("I ate the apple.", &found).is_err());
}
