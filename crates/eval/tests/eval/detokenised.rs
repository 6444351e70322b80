use emend_eval::{Detokenised, m2};
use emend_text::{Edit, Span, apply};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

fn detokenised(tokens: &str) -> Detokenised {
    Detokenised::new(&tokens.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn check_text(tokens: &str, typed: &str) {
    assert_eq!(detokenised(tokens).text(), typed);
}

fn replace(sentence: &Detokenised, old: &str, new: &str) -> String {
    let start = sentence.text().find(old).unwrap();
    sentence
        .retokenise(&[Edit::new(Span::new(start, start + old.len()), new)])
        .join(" ")
}

#[track_caller]
fn check_edit(tokens: &str, (old, new): (&str, &str), expected: &str) {
    assert_eq!(replace(&detokenised(tokens), old, new), expected);
}

#[test]
fn clitics_join_their_word() {
    check_text(
        "I ca n't , and Sam 's dog wo n't .",
        "I can't, and Sam's dog won't.",
    );
    check_text(
        "We 'll see ; I can not , i m gon na",
        "We'll see; I cannot, im gonna",
    );
}

#[test]
fn quotes_and_brackets_hug_what_they_hold() {
    check_text(
        "He said `` no '' -LRB- twice -RRB- .",
        r#"He said "no" (twice)."#,
    );
    check_text(
        r#"" Yes , " she said , " go . ""#,
        r#""Yes," she said, "go.""#,
    );
    check_text(r#"and so it ends . ""#, r#"and so it ends.""#);
    check_text(
        "It is ' odd ' for the boys ' school",
        "It is 'odd' for the boys' school",
    );
}

#[test]
fn signs_join_their_number() {
    check_text(
        "It costs $ 5 , or 10 % more ...",
        "It costs $5, or 10% more...",
    );
}

#[test]
fn a_lone_hyphen_is_a_dash_only_where_compounds_are_whole() {
    check_text(
        "a well - known his / her -- yes",
        "a well-known his/her -- yes",
    );
    check_text("a well-known man - my uncle", "a well-known man - my uncle");
}

#[test]
fn changed_words_are_split_like_the_corpus() {
    check_edit(
        "He do n't care .",
        ("don't", "doesn't"),
        "He does n't care .",
    );
    check_edit("I ca n't go .", ("can't", "can"), "I can go .");
    check_edit("I can go .", ("can", "can't"), "I ca n't go .");
    check_edit("the dogs bowl", ("dogs", "dog's"), "the dog 's bowl");
    check_edit("Yes it is", ("Yes it is", "Yes, it is."), "Yes , it is .");
    check_edit("in the U.S today", ("U.S", "U.S."), "in the U.S. today");
    check_edit(
        "`` Go '' or stay",
        ("stay", "\"stay\""),
        "`` Go '' or `` stay ''",
    );
    check_edit("risk,the end", ("risk,the", "risk, the"), "risk , the end");
    check_edit("my self", ("my self", "myself"), "myself");
    check_edit(
        "a well - knwon man",
        ("knwon", "known"),
        "a well - known man",
    );
}

#[test]
fn a_neighbour_taken_into_an_edit_keeps_its_odd_tokenisation() {
    check_edit(
        "take isn't. now",
        ("isn't.", "it isn't."),
        "take it isn't. now",
    );
    check_edit(
        "see them. soon",
        ("them.", "them. Come"),
        "see them. Come soon",
    );
}

#[test]
fn the_whole_corpus_decides_about_hyphens() {
    let hyphenate = |other: &str| {
        let corpus = m2::parse(&format!("S a part time job\n\nS {other}")).unwrap();
        replace(&corpus[0].detokenised(), "part time", "part-time")
    };
    assert_eq!(hyphenate("well - known"), "a part - time job");
    assert_eq!(hyphenate("well-known"), "a part-time job");
}

const TOKENS: &[&str] = &[
    "a", "can", "not", "n't", "'s", "dogs", "'", "\"", "``", "''", "-", "(", "-RRB-", ".", ",",
    "$", "5", "U.S.", "so,it", "café", "’", "👍",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_change_gives_the_tokens_back(tokens in vec(select(TOKENS), 0..12)) {
        let sentence = Detokenised::new(&tokens);
        prop_assert_eq!(&sentence.retokenise(&[]), &tokens);
        let idle = Edit::new(Span::new(0, sentence.text().len()), sentence.text());
        prop_assert_eq!(sentence.retokenise(&[idle]), tokens);
    }

    #[test]
    fn a_word_put_in_front_leaves_the_rest_alone(tokens in vec(select(TOKENS), 0..12)) {
        let sentence = Detokenised::new(&tokens);
        let edit = Edit::new(Span::new(0, sentence.text().len()), format!("Then {}", sentence.text()));
        prop_assert_eq!(sentence.retokenise(&[edit]), [&["Then"], &tokens[..]].concat());
    }

    #[test]
    fn any_edits_lose_and_invent_no_character(
        tokens in vec(select(TOKENS), 0..12),
        places in any::<[Index; 4]>(),
        replacements in any::<[Index; 2]>(),
    ) {
        let sentence = Detokenised::new(&tokens);
        let text = sentence.text();
        let offsets: Vec<_> = (0..=text.len()).filter(|&i| text.is_char_boundary(i)).collect();
        let mut places = places.map(|place| *place.get(&offsets));
        places.sort_unstable();
        let edits = [0, 1].map(|i| {
            let replacement = replacements[i].get(&["", " ", "a", "è", "can't ", " (so), "]);
            Edit::new(Span::new(places[2 * i], places[2 * i + 1]), *replacement)
        });

        let result = sentence.retokenise(&edits);
        prop_assert!(result.iter().all(|token| !token.is_empty() && !token.contains(' ')));
        prop_assert_eq!(
            Detokenised::new(&result).text().replace(' ', ""),
            apply(text, &edits).unwrap().replace(' ', "")
        );
    }
}
