//! Every suggestion for a correct text is a false alarm. The snapshot lists those that are known.
//!
//! `INSTA_UPDATE=always cargo test -p emend-engine false_alarms` takes a new one.

use emend_engine::Options;

use crate::CHECKER;

const CORRECT: &str = include_str!("correct.txt");

#[test]
fn no_new_false_alarm() {
    let mut alarms = String::new();
    for paragraph in CORRECT.lines() {
        for found in CHECKER.check(paragraph, &Options::default()).unwrap() {
            let before = &paragraph
                [paragraph.floor_char_boundary(found.start.saturating_sub(30))..found.start];
            let replacement = found.replacements.first().map_or("", String::as_str);
            alarms += &format!("{before}{{{}|{replacement}}}\n", found.original);
        }
    }
    insta::assert_snapshot!(format!(
        "{} words\n{alarms}",
        CORRECT.split_whitespace().count()
    ));
}
