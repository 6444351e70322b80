//! The corrupter as the trainer uses it, on a language of a few sentences.

use std::collections::BTreeSet;

use emend_corrupt::{Corrupter, Error, Pair, Rates, Resources};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const TAGGED: &str = "The/DT dog/NN likes/VBZ an/DT apple/NN ./.
She/PRP doesn't/VBZ like/VB two/CD dogs/NNS ./.
However/RB ,/, it/PRP depends/VBZ on/IN Tom/NNP ./.";
const INFLECTIONS: &str = "dog N: dogs\napple N: apples\nlike V: liked | liking | likes
depend V: depended | depending | depends";
const WORDS: &str = "the dog dogs like liked liking likes a an apple apples she doesn't two however \
    it depend depended depending depends on Tom";

fn build(treebank: &str, words: &str, rates: Rates) -> Result<Corrupter, Error> {
    let resources = Resources {
        treebank,
        inflections: INFLECTIONS,
        words,
        pronunciations: "apple AE1 P AH0 L\ndog D AO1 G",
        misspellings: &["aple->apple"],
    };
    Corrupter::new(&resources, rates)
}

fn corrupter(rates: Rates) -> Corrupter {
    let mut treebank = String::new();
    for sentence in TAGGED.lines() {
        for (word, tag) in sentence.split(' ').filter_map(|word| word.split_once('/')) {
            treebank += &format!("1\t{word}\t_\t_\t{tag}\n");
        }
        treebank.push('\n');
    }
    let words: String = WORDS
        .split(' ')
        .map(|word| format!("{word}\t100\n"))
        .collect();
    build(&treebank.repeat(10), &words, rates).unwrap()
}

fn pairs(sentence: &str, rates: Rates) -> Vec<Pair> {
    let (corrupter, mut rng) = (corrupter(rates), ChaCha8Rng::seed_from_u64(1));
    (0..2000)
        .map(|_| corrupter.pair(sentence, &mut rng))
        .collect()
}

fn check(correct: &str, errors: &[&str]) {
    let pairs = pairs(
        correct,
        Rates {
            restyle: 0.0,
            ..Rates::default()
        },
    );
    assert!(pairs.iter().all(|pair| pair.target == correct));
    let made: BTreeSet<_> = pairs.iter().map(|pair| pair.source.as_str()).collect();
    for error in errors {
        assert!(made.contains(error), "{error:?} is not among {made:#?}");
    }
}

#[test]
fn a_dropped_first_word_hands_on_its_capital() {
    check(
        "The dog likes an apple.",
        &["Dog likes an apple.", "The dog likes apple."],
    );
}

#[test]
fn words_take_the_wrong_form() {
    check(
        "The dog likes an apple.",
        &[
            "The dog like an apple.",
            "The dog likes a apple.",
            "The dog likes an aple.",
        ],
    );
}

#[test]
fn curly_apostrophes_stay_curly() {
    check(
        "She doesn’t like two dogs.",
        &["She don’t like two dogs.", "She doesn’t like two dog."],
    );
}

#[test]
fn spacing_survives_a_dropped_comma_or_preposition() {
    check(
        "However, it depends on Tom.",
        &["However it depends on Tom.", "However, it depends Tom."],
    );
}

#[test]
fn errors_do_not_cancel_out() {
    let rates = Rates {
        overall: 5.0,
        ..Rates::default()
    };
    let pairs = pairs("The dog likes an apple.", rates);
    assert!(!pairs.iter().any(|pair| pair.source.contains("dogs like ")));
}

#[test]
fn restyling_alone_makes_no_errors() {
    let rates = Rates {
        overall: 0.0,
        restyle: 1.0,
        ..Rates::default()
    };
    let pairs = pairs("The dog likes an apple.", rates);
    assert!(pairs.iter().all(|pair| pair.source == pair.target));
    for style in ["The dog likes an apple", "The Dog Likes an Apple", "Apple"] {
        assert!(pairs.iter().any(|pair| pair.target == style), "{style}");
    }
}

#[test]
fn names_and_fragments_are_clean_but_debris_and_errors_are_not() {
    let corrupter = corrupter(Rates::default());
    for clean in [
        "Thanks!",
        "Ngozi's kubelet crashed (again).",
        "“An apple,” I said.",
    ] {
        assert!(corrupter.is_clean(clean), "{clean}");
    }
    let unclean = [
        "",
        "the dog.",
        "A apple.",
        "See the the dog.",
        "Dogs , too.",
        "An aple.",
        "So i left.",
        "Dogs bark [3].",
        "He said \"no.",
        "Won 3 4 5 6.",
        "It could of rained.",
        "Yes I do.",
        "Can you come.",
    ];
    for unclean in unclean {
        assert!(!corrupter.is_clean(unclean), "{unclean}");
    }
}

#[test]
fn bad_resources_and_rates_are_refused() {
    let negative = Rates {
        articles: -1.0,
        ..Rates::default()
    };
    assert!(matches!(build("", "", negative), Err(Error::Rate)));
    assert!(matches!(
        build("", "", Rates::default()),
        Err(Error::EmptyTreebank)
    ));
    assert!(matches!(
        build("", "a\t1\nb", Rates::default()),
        Err(Error::WordList { line: 2 })
    ));
}

#[test]
fn any_text_gives_a_repeatable_pair_with_natural_spacing() {
    let corrupter = corrupter(Rates {
        overall: 5.0,
        restyle: 0.3,
        ..Rates::default()
    });
    let text =
        "(The|An|She|Été)( (the|an|dogs?|likes|on|Tom|doesn’t|it's|a-b|naïve|🙂|12),?){0,12}[.?]?";
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(
        &(text, "\\PC{0,40}", any::<u64>()),
        |(text, noise, seed)| {
            let pair = |text| corrupter.pair(text, &mut ChaCha8Rng::seed_from_u64(seed));
            prop_assert_eq!(pair(&noise), pair(&noise));
            let Pair { source, .. } = pair(&text);
            prop_assert!(
                !source.contains("  ") && !source.contains(" ,"),
                "{}",
                source
            );
            prop_assert_eq!(source.trim(), &source);
            Ok(())
        },
    );
    outcome.unwrap();
}
