use emend_classic::{Alternatives, Statistical, StatisticalSettings};

use crate::check;
use crate::language::language_model;

fn corrector(settings: StatisticalSettings) -> Statistical {
    Statistical::new(settings, language_model()).unwrap()
}

#[test]
fn confused_words_are_replaced_removed_and_added() {
    let corrector = corrector(StatisticalSettings::default());
    check(&corrector, "It depends in luck.", "It depends on luck.");
    check(&corrector, "They like the music.", "They like music.");
    check(
        &corrector,
        "She ate apple. We live in town.",
        "She ate an apple. We live in town.",
    );
}

#[test]
fn a_smaller_alpha_trusts_the_writer_more() {
    let trusting = corrector(StatisticalSettings {
        alpha: 1e-12,
        ..StatisticalSettings::default()
    });
    check(&trusting, "It depends in luck.", "It depends in luck.");
}

#[test]
fn near_spellings_need_no_confusion_set() {
    let corrector = corrector(StatisticalSettings {
        alternatives: Alternatives::NearSpellings,
        ..StatisticalSettings::default()
    });
    check(
        &corrector,
        "Cats are smaller then horses.",
        "Cats are smaller than horses.",
    );
    check(
        &corrector,
        "Bats are smaller than horses.",
        "Bats are smaller than horses.",
    );
}
