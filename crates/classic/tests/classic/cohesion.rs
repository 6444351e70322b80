use emend_classic::{Cohesion, CohesionSettings, WordNet};
use proptest::prelude::*;

use crate::language::ANALYSER;
use crate::{as_saved_on_windows, check, refusal, seeded};

const NOUNS: &str = "  1 A made-up taxonomy in WordNet's format.
01 03 n 01 thing 0 002 ~ 02 n 0000 ~ 06 n 0000 | anything
02 05 n 01 animal 0 001 @ 01 n 0000 | it moves
03 05 n 02 horse 0 steed 0 001 @ 02 n 0000 | it is ridden
04 05 n 01 pony 0 001 @ 03 n 0000 | a small horse
05 05 n 01 mouse 0 001 @ 02 n 0000 | it squeaks
06 06 n 01 tool 0 001 @ 01 n 0000 | it is used
07 06 n 01 hose 0 001 @ 06 n 0000 | it carries water
08 13 n 01 apple 0 001 @ 01 n 0000 | it is eaten
";

pub fn wordnet() -> WordNet {
    WordNet::parse(NOUNS, "mice mouse\n").unwrap()
}

pub fn settings(window: usize) -> CohesionSettings {
    CohesionSettings {
        window,
        threshold: 0.8,
    }
}

#[test]
fn relatedness_falls_with_distance_in_the_taxonomy() {
    let windows = WordNet::parse(
        &as_saved_on_windows(NOUNS),
        &as_saved_on_windows("mice mouse\n"),
    );
    for wordnet in [wordnet(), windows.unwrap()] {
        let sixths = |other| {
            wordnet
                .relatedness("Horses", other)
                .map(|share| (share * 6.0).round())
        };
        assert_eq!(
            ["steed", "ponies", "mice", "hose", "idea"].map(sixths),
            [Some(6.0), Some(5.0), Some(3.0), Some(1.0), None]
        );
    }
}

#[test]
fn a_noun_that_fits_nothing_is_respelt_as_one_that_does() {
    let corrector = |window| Cohesion::new(settings(window), ANALYSER.clone(), wordnet()).unwrap();
    let text = "We saw a hose. She ate an apple. We saw a pony.";
    check(&corrector(2), text, &text.replace("hose", "horse"));
    check(&corrector(1), text, text);
    let repeated = "We saw a hose and a pony. We saw a hose.";
    check(&corrector(2), repeated, repeated);
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let error = |nouns: &str, plurals| refusal(WordNet::parse(nouns, plurals));
    assert_eq!(
        error("01 03 n 02 thing 0 000 | x", ""),
        "line 1 of data.noun: expected a noun synset with its words and pointers"
    );
    assert_eq!(
        error(NOUNS, "mice"),
        "line 1 of noun.exc: expected a plural and its singular"
    );
    assert_eq!(
        error(&NOUNS.replace("@ 06", "@ 09"), ""),
        "data.noun points to the synset 09, which it does not hold"
    );
    assert_eq!(error("", ""), "data.noun holds no synsets");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_usable(at in 0..NOUNS.len(), junk in "[0-8f @\n]?") {
        let mut text = NOUNS.to_owned();
        text.replace_range(at..=at, &junk);
        match WordNet::parse(&text, "") {
            Ok(wordnet) => prop_assert!(wordnet.relatedness("pony", "hose").is_none_or(|share| (0.0..=1.0).contains(&share))),
            Err(error) => prop_assert!(error.to_string().contains("data.noun")),
        }
    }
}
