//! What an experiment does with any system.

use std::sync::LazyLock;

use emend_classic::{Analyser, BaselineSettings, Error, Resources, Stored, System, SystemSettings};
use emend_eval::{hoo, m2};
use emend_text::{Corrector, apply};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::language::{ANALYSER, language_model, prose};
use crate::{as_saved_on_windows, check, cohesion, refusal, seeded};

const TEXT: &str = "She ate a apple.\nIt depends in luck.\n\
    We saw a hose and a pony.\nCats are smaller then horses.\n";

fn settings(written: Value) -> SystemSettings {
    serde_json::from_value(written).unwrap()
}

fn train(settings: &SystemSettings) -> System {
    let resources = Resources {
        sentences: Some(&prose()),
        analyser: Some(&ANALYSER),
        language_model: Some(&language_model()),
        wordnet: Some(&cohesion::wordnet()),
    };
    System::train(settings, &resources).unwrap()
}

fn articles(thresholds: Value, seed: u64) -> SystemSettings {
    let set = json!({"words": "articles", "errors": ["replaced", "unnecessary", "missing"]});
    let targets = json!([{"set": set, "thresholds": thresholds}]);
    settings(json!({"classifier": {"targets": targets, "without": ["pos-2"], "seed": seed}}))
}

static SYSTEMS: LazyLock<[System; 6]> = LazyLock::new(|| {
    let all = [
        articles(json!({}), 0),
        articles(json!({"replaced": 0, "unnecessary": 0, "missing": 0}), 0),
        SystemSettings::Baseline(BaselineSettings::always_the()),
        settings(json!({"statistical": {"alpha": 0.99}})),
        settings(json!({"statistical": {"alternatives": "near-spellings"}})),
        SystemSettings::Cohesion(cohesion::settings(5)),
    ];
    all.each_ref().map(train)
});

#[test]
fn the_baselines_replace_every_word_of_their_set() {
    let text = "A state-of-an-art plan for vitamin A, with an eye to this.";
    let [the, of] = [
        BaselineSettings::always_the(),
        BaselineSettings::always_of(),
    ]
    .map(|settings| train(&SystemSettings::Baseline(settings)));
    check(
        &the,
        text,
        "The state-of-an-art plan for vitamin A, with the eye to the.",
    );
    check(
        &of,
        text,
        "A state-of-an-art plan of vitamin A, of an eye of this.",
    );
}

#[test]
fn the_classifier_beats_the_baseline_at_correction() {
    let gold = m2::parse("S She ate a apple .\nA 2 3|||ArtOrDet|||an|||REQUIRED|||-NONE-|||0");
    let gold = hoo::from_m2(&gold.unwrap());
    let scores = [&SYSTEMS[0], &SYSTEMS[2]]
        .map(|system| hoo::score(system, &gold, &hoo::WordClass::ALL).unwrap());
    assert_eq!(scores.map(|scores| scores.detection.f_one()), [1.0, 1.0]);
    assert_eq!(scores.map(|scores| scores.correction.f_one()), [1.0, 0.0]);
}

#[test]
fn a_loaded_system_corrects_like_the_saved_one() {
    for system in SYSTEMS.iter() {
        let loaded = System::from_bytes(&system.to_bytes()).unwrap();
        assert_ne!(system.edits(TEXT), []);
        assert_eq!(loaded.edits(TEXT), system.edits(TEXT));
        assert_eq!(loaded.settings(), system.settings());
    }
}

#[test]
fn a_text_saved_on_windows_is_corrected_alike() {
    for system in SYSTEMS.iter() {
        let expected = apply(TEXT, &system.edits(TEXT)).unwrap();
        check(
            system,
            &as_saved_on_windows(TEXT),
            &as_saved_on_windows(&expected),
        );
    }
}

#[test]
fn the_same_seed_trains_the_same_bytes() {
    assert!(train(&articles(json!({}), 0)).to_bytes() == SYSTEMS[0].to_bytes());
    let [first, second] =
        [&SYSTEMS[0], &train(&articles(json!({}), 1))].map(|system| match system {
            System::Classifier(classifier) => classifier.proposals(TEXT),
            _ => Vec::new(),
        });
    assert_ne!(first, second);
}

#[test]
fn each_kind_of_error_has_a_threshold_that_needs_no_training() {
    let mut system = SYSTEMS[0].clone();
    system.retune(&articles(json!({"replaced": 1}), 0)).unwrap();
    check(
        &system,
        "She ate a apple. We saw big dog.",
        "She ate a apple. We saw a big dog.",
    );
    assert_eq!(
        system.retune(&articles(json!({}), 1)),
        Err(Error::NeedsTraining)
    );
}

#[test]
fn bad_settings_are_refused_by_name() {
    let unread = |written| refusal(serde_json::from_value::<SystemSettings>(written));
    assert!(unread(json!({"statistical": {"alfa": 0.1}})).starts_with("unknown field `alfa`"));
    assert!(
        unread(json!({"classifier": {"without": ["pos+3"]}}))
            .starts_with("unknown variant `pos+3`")
    );

    let untrained = |written| refusal(System::train(&settings(written), &Resources::default()));
    assert_eq!(
        untrained(json!({"statistical": {}})),
        "this system needs a language model"
    );
    assert_eq!(
        untrained(json!({"baseline": {"words": {"list": ["then", "than"]}, "always": "the"}})),
        "the setting `always` must be one of `words`"
    );
    assert_eq!(
        refusal(settings(json!({"statistical": {"alpha": 1}})).check()),
        "the setting `alpha` must be above 0 and below 1, not 1"
    );
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let saved = ANALYSER.to_bytes();
    let error = |bytes: &[u8]| {
        refusal(Analyser::from_bytes(bytes)).replace("cannot load the analyser: ", "")
    };
    assert_eq!(
        error(&saved[..saved.len() - 1]),
        "the file is damaged or cut off"
    );
    assert_eq!(error(&SYSTEMS[2].to_bytes()), "the file is a saved system");
    assert_eq!(
        error(b"emend-classic 2 analyser\n"),
        "the file has format 2, and this release reads format 1"
    );
    assert_eq!(error(b""), "the file was not saved by emend-classic");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn edits_fit_any_text_and_keep_its_lines(text in "((The|A|a|the|in|on|We|dog|apple|é|😀|`|\"|\\.|-|,)( | |  |\r\n|)){0,14}") {
        for system in SYSTEMS.iter() {
            let corrected = apply(&text, &system.edits(&text)).unwrap();
            prop_assert_eq!(corrected.matches("\r\n").count(), text.matches("\r\n").count());
        }
    }
}
