//! Tags, and the edits that they stand for.

use emend_model::{Change, Lexicon, Operation, Sentence, Tags};
use emend_text::apply;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn lexicon() -> Lexicon {
    let words = "a an the is it I Monday dog dogs city cities don't its it's everyone every one lot well known where life";
    Lexicon::parse(
        &words
            .split(' ')
            .map(|word| format!("{word}\t10\n"))
            .collect::<String>(),
    )
    .unwrap()
}

fn first_change(tags: &Tags) -> Option<Change<'_>> {
    let insertion = tags
        .insertions
        .iter()
        .enumerate()
        .find_map(|(before, word)| {
            Some(Change::Insertion {
                before,
                word: word.as_ref()?,
            })
        });
    insertion.or_else(|| {
        let index = tags
            .operations
            .iter()
            .position(|(operation, _)| *operation != Operation::Keep)?;
        let (operation, word) = &tags.operations[index];
        Some(Change::Token {
            index,
            operation: *operation,
            word: word.as_deref().unwrap_or(""),
        })
    })
}

/// One tag takes `source` to `target`. `None` stands for an insertion.
fn check(source: &str, target: &str, expected: Option<Operation>) {
    let (sentence, lexicon) = (Sentence::new(source), lexicon());
    let tags = Tags::between(&sentence, &Sentence::new(target), &lexicon);
    let change = first_change(&tags).unwrap();
    let operation = match change {
        Change::Token { operation, .. } => Some(operation),
        Change::Insertion { .. } => None,
    };
    assert_eq!(operation, expected, "{source}");
    assert_eq!(
        apply(source, &[change.edit(&sentence, &lexicon).unwrap()]).unwrap(),
        target
    );
}

#[test]
fn each_operation_is_found_and_carried_out() {
    use Operation::*;
    for (source, target, operation) in [
        ("It is the the dog.", "It is the dog.", Delete),
        ("It is an dog.", "It is a dog.", Replace),
        ("It is a dgo.", "It is a dog.", Respell),
        ("It is monday.", "It is Monday.", Capitalize),
        ("It is a Dog.", "It is a dog.", Lowercase),
        ("Every one is well.", "Everyone is well.", Join),
        ("A well known dog.", "A well-known dog.", Hyphenate),
        ("Where it is?", "Where is it?", Swap),
        ("It is alot.", "It is a lot.", Split),
        ("Two city.", "Two cities.", AddS),
        ("One dogs.", "One dog.", DropS),
        ("I dont.", "I don't.", AddApostrophe),
        ("It's dog is well.", "Its dog is well.", DropApostrophe),
    ] {
        check(source, target, Some(operation));
    }
}

#[test]
fn spacing_and_the_first_capital_follow_the_edit() {
    check("It is  dog.", "It is  a dog.", None);
    check("Dog is well.", "The dog is well.", None);
    check("Well it is.", "Well, it is.", None);
    check(
        "The life is well.",
        "Life is well.",
        Some(Operation::Delete),
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tag_gives_a_sound_edit_or_none(
        text in "((dog|The|it's|İé|e\u{301}|12|[,.\"(’-]|👍🏽)( |\r\n|)){1,12}",
        word in "the|i|,|'s",
    ) {
        let (sentence, lexicon) = (Sentence::new(&text), lexicon());
        let count = sentence.tokens.len();
        let word = word.as_str();
        let operations = (0..count).flat_map(|index| Operation::ALL.map(|operation| Change::Token { index, operation, word }));
        let changes = operations.chain((0..=count).map(|before| Change::Insertion { before, word }));
        for edit in changes.filter_map(|change| change.edit(&sentence, &lexicon)) {
            prop_assert!(!edit.span.is_empty());
            let edited = apply(&text, &[edit]).unwrap();
            prop_assert_eq!(edited.matches("\r\n").count(), text.matches("\r\n").count());
        }
    }
}
