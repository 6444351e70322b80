use emend_eval::gleu;

const SOURCE: &str = "he go to the old mill by the river";
const REFERENCE: &str = "he goes to the old mill by the river";

fn score(hypothesis: &str, references: &[&str]) -> f64 {
    let references: Vec<_> = references
        .iter()
        .map(|reference| vec![*reference])
        .collect();
    gleu(&[hypothesis], &[SOURCE], &references).unwrap()
}

#[track_caller]
fn assert_near(score: f64, expected: f64, tolerance: f64) {
    assert!(
        (score - expected).abs() < tolerance,
        "{score} is not {expected}"
    );
}

#[test]
fn the_reference_is_perfect_and_nothing_scores_nothing() {
    assert_eq!(score(REFERENCE, &[REFERENCE]), 1.0);
    assert_eq!(score("", &[REFERENCE]), 0.0);
}

#[test]
fn an_error_left_in_costs_more_than_a_wrong_fix() {
    let written = 9.0 * 8.0 * 7.0 * 6.0_f64;
    let wrong_fix = score("he went to the old mill by the river", &[REFERENCE]);
    assert_near(
        wrong_fix,
        (8.0 * 6.0 * 5.0 * 4.0 / written).powf(0.25),
        1e-9,
    );
    assert_near(
        score(SOURCE, &[REFERENCE]),
        (7.0 * 4.0 * 3.0 * 2.0 / written).powf(0.25),
        1e-9,
    );
}

#[test]
fn a_short_hypothesis_is_penalised() {
    assert_near(
        score("he goes to the old mill", &[REFERENCE]),
        (-0.5_f64).exp(),
        1e-9,
    );
}

#[test]
fn references_are_drawn_evenly_and_the_same_each_time() {
    let references = [REFERENCE, "something else"];
    assert_near(score(REFERENCE, &references), 0.5, 0.06);
    assert_eq!(score(REFERENCE, &references), score(REFERENCE, &references));
}

#[test]
fn a_reference_of_another_length_is_named() {
    let error = gleu(&["a"], &["a"], &[vec!["a"], vec!["a", "b"]]).unwrap_err();
    assert!(error.to_string().starts_with("reference 2 has 2 lines"));
}
