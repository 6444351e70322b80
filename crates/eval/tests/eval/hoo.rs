use emend_eval::corpus::essays;
use emend_eval::hoo::{self, Sentence, WordClass};
use emend_eval::m2;
use emend_text::{Corrector, Edit, Span};

use crate::essays::essay;

/// Replaces the first occurrence of one string by another.
struct Swap<'a>(&'a str, &'a str);

impl Corrector for Swap<'_> {
    fn edits(&self, text: &str) -> Vec<Edit> {
        let start = text.find(self.0).unwrap();
        vec![Edit::new(Span::new(start, start + self.0.len()), self.1)]
    }
}

fn fce(marked: &str) -> Vec<Sentence> {
    hoo::from_fce(&essays::parse(&essay(marked)).unwrap())
}

/// The edits proposed, then those detected, recognised and corrected.
fn counts(corpus: &[Sentence], old: &str, new: &str) -> [usize; 4] {
    let scores = hoo::score(&Swap(old, new), corpus, &WordClass::ALL).unwrap();
    [
        scores.detection.proposed,
        scores.detection.correct,
        scores.recognition.correct,
        scores.correction.correct,
    ]
}

#[test]
fn each_score_is_stricter_than_the_one_before() {
    let corpus = fce("We sat [in>on>RT] the bench.");
    assert_eq!(counts(&corpus, "in", "on"), [1, 1, 1, 1]);
    assert_eq!(counts(&corpus, "in", "at"), [1, 1, 1, 0]);
    assert_eq!(counts(&corpus, "in ", ""), [1, 1, 0, 0]);
    assert_eq!(counts(&corpus, "the", "a"), [1, 0, 0, 0]);
    assert_eq!(counts(&corpus, "sat", "sit"), [0, 0, 0, 0]);
}

#[test]
fn an_edits_width_and_case_do_not_matter() {
    let missing = fce("I took [>the>MD] bus.");
    assert_eq!(counts(&missing, "took", "took the"), [1, 1, 1, 1]);
    assert_eq!(counts(&missing, "bus", "the buses"), [1, 1, 1, 1]);
    let unnecessary = fce("[The>>UD] life is short.");
    assert_eq!(counts(&unnecessary, "The life", "Life"), [1, 1, 1, 1]);
}

#[test]
fn m2_errors_get_the_shared_tasks_types() {
    let edits = [
        "0 2|||ArtOrDet|||Life",
        "2 3|||SVA|||does",
        "5 5|||Prep|||on||upon",
    ];
    let lines = edits.map(|edit| format!("A {edit}|||REQUIRED|||-NONE-|||0\n"));
    let corpus = m2::parse(&format!(
        "S The life do n't depend luck .\n{}",
        lines.concat()
    ));
    let corpus = hoo::from_m2(&corpus.unwrap());
    let kinds: Vec<_> = corpus[0]
        .errors
        .iter()
        .map(|error| error.kind.to_string())
        .collect();
    assert_eq!(kinds, ["UD", "MT"]);
    assert_eq!(counts(&corpus, "luck", "upon luck"), [1, 1, 1, 1]);
}

#[test]
fn a_class_can_be_scored_alone() {
    let corpus = fce("He is [a>an>FD] ace [in>at>RT] chess [in>on>RT] Mondays.");
    let score = |classes| hoo::score(&Swap("a ace in", "the ace at"), &corpus, classes).unwrap();
    assert_eq!(
        score(&[WordClass::Preposition]).correction.to_string(),
        "P 100.00, R 50.00, F 66.67"
    );
    assert_eq!(
        score(&WordClass::ALL).correction.to_string(),
        "P 50.00, R 33.33, F 40.00"
    );
}
