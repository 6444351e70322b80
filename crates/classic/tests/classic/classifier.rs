use emend_classic::{
    Classifier, ClassifierSettings, ConfusionSet, ErrorKind, Learner, Target, Words,
};

use crate::language::{ANALYSER, prose};
use crate::{check, refusal};

fn train(settings: ClassifierSettings) -> Classifier {
    Classifier::train(settings, &prose(), ANALYSER.clone()).unwrap()
}

fn with_set(words: Words, errors: &[ErrorKind]) -> ClassifierSettings {
    let errors = errors.iter().copied().collect();
    ClassifierSettings {
        targets: vec![Target::new(ConfusionSet { words, errors })],
        ..ClassifierSettings::default()
    }
}

fn list(words: &str) -> Words {
    Words::List(words.split(',').map(str::to_owned).collect())
}

#[test]
fn every_learner_corrects_every_kind_of_error() {
    for learner in [
        Learner::NaiveBayes,
        Learner::LogisticRegression,
        Learner::Svm,
    ] {
        let classifier = train(ClassifierSettings {
            learner,
            ..ClassifierSettings::default()
        });
        check(&classifier, "She ate a apple.", "She ate an apple.");
        check(&classifier, "They like the music.", "They like music.");
        check(&classifier, "We saw big dog.", "We saw a big dog.");
        check(&classifier, "It depends in luck.", "It depends on luck.");
        check(
            &classifier,
            "They discuss on politics.",
            "They discuss politics.",
        );
        check(&classifier, "We live town.", "We live in town.");
        let correct = prose()[..10].join(" ");
        check(&classifier, &correct, &correct);
    }
}

#[test]
fn any_words_can_be_a_confusion_set() {
    let classifier = train(with_set(list("then,than"), &[ErrorKind::Replaced]));
    check(
        &classifier,
        "Cats are smaller then horses. We ate and than slept.",
        "Cats are smaller than horses. We ate and then slept.",
    );
}

#[test]
fn only_the_chosen_kinds_of_error_are_corrected() {
    let classifier = train(with_set(Words::Articles, &[ErrorKind::Missing]));
    check(
        &classifier,
        "She ate a apple. We saw big dog.",
        "She ate a apple. We saw a big dog.",
    );
}

#[test]
fn a_set_that_cannot_be_learnt_is_refused() {
    let error = |words| {
        let settings = with_set(list(words), &[ErrorKind::Replaced]);
        refusal(Classifier::train(settings, &prose(), ANALYSER.clone()))
    };
    assert_eq!(
        error("accept,except"),
        "too few of the 200 sampled sentences hold one of: accept, except"
    );
    assert_eq!(
        error("then,then"),
        r#"the setting `words` lists "then" twice"#
    );
    assert_eq!(
        error("alot,a lot"),
        r#"the setting `words` must list single words in lower case, not "a lot""#
    );
    assert_eq!(
        error("then"),
        "the setting `words` needs two words for one to replace the other"
    );
}
