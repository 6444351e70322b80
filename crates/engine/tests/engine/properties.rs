use std::cell::Cell;

use emend_engine::{Options, Sensitivity, fix};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::CHECKER;

/// Errors, among all that makes offsets hard.
fn awkward_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "(She go home|i dont know|a apple|the the dog|two cat|He is engineer|becuase|alot)[ .,]{1,2}",
        2 => "(👩‍👩‍👧|👍🏽|cafe\u{301}|\u{301}|İß|\r\n|\n\n|\t|\u{a0}|\u{feff}|[“”’\"()`-]) ?",
        1 => "\\PC{1,3}",
    ];
    prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_subset_of_suggestions_applies_and_leaves_every_other_byte() {
    let config = ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let mut options = Options::default();
    options.sensitivity = Sensitivity::High;
    let applied = Cell::new(0);
    let result = TestRunner::new(config).run(&(awkward_text(), any::<u32>()), |(text, subset)| {
        let all = CHECKER.check(&text, &options).unwrap();
        prop_assert!(all.windows(2).all(|pair| pair[0].end <= pair[1].start));
        let (mut chosen, mut expected, mut copied) = (Vec::new(), String::new(), 0);
        for (index, found) in all.into_iter().enumerate() {
            prop_assert!(found.start < found.end && found.replacements.len() <= 5);
            prop_assert_eq!(&text[found.start..found.end], &found.original);
            prop_assert_ne!(text[found.end..].chars().next(), Some('\u{301}'));
            if subset.rotate_right(index as u32) & 1 == 1 {
                expected += &text[copied..found.start];
                expected += found.replacements.first().unwrap_or(&found.original);
                copied = found.end;
                chosen.push(found);
            }
        }
        expected += &text[copied..];
        prop_assert_eq!(&fix(&text, &chosen).unwrap(), &expected);
        for mark in ["\r\n", "\n", "👩‍👩‍👧", "👍🏽", "\u{301}"] {
            prop_assert_eq!(expected.matches(mark).count(), text.matches(mark).count());
        }
        applied.set(applied.get() + chosen.len());
        Ok(())
    });
    result.unwrap();
    assert!(
        applied.get() > 50,
        "only {} suggestions were tried",
        applied.get()
    );
}
