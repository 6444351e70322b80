/// One step on the way from a source sequence to a target, by index into each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// `source` becomes `target`, which may be the same.
    Pair {
        source: usize,
        target: usize,
    },
    Delete {
        source: usize,
    },
    /// `target` goes in ahead of the source item `before`.
    Insert {
        before: usize,
        target: usize,
    },
    /// Two source items, from `source`, make one.
    Join {
        source: usize,
        target: usize,
    },
    /// Two source items, from `source`, get a hyphen between them.
    Hyphenate {
        source: usize,
    },
    /// One source item makes two, from `target`.
    Split {
        source: usize,
        target: usize,
    },
    /// Two source items, from `source`, change places.
    Swap {
        source: usize,
    },
}

const GAP_COST: f32 = 1.0;
const REGROUP_COST: f32 = 0.9;

/// The cheapest steps that turn the words of `source` into those of `target`.
///
/// `substitution` prices putting one word for a different one, where leaving a word out costs 1.
/// Time and memory grow with the product of the lengths, so this is for sentences.
pub fn align(
    source: &[&str],
    target: &[&str],
    substitution: impl Fn(&str, &str) -> f32,
) -> Vec<Step> {
    let same = |a: &str, b: &str| a.eq_ignore_ascii_case(b);
    let joins = |whole: &str, parts: &[&str]| {
        whole
            .split_at_checked(parts[0].len())
            .is_some_and(|(a, b)| same(a, parts[0]) && same(b, parts[1]))
    };
    let width = target.len() + 1;
    // For each pair of suffixes: the cost, the first step, and the cell that it leads to.
    let mut best = vec![(0.0, None); (source.len() + 1) * width];
    for i in (0..=source.len()).rev() {
        for j in (0..=target.len()).rev() {
            let (from, to) = (&source[i..], &target[j..]);
            let mut offer = |step: Step, taken: usize, made: usize, cost: f32| {
                let next = (i + taken) * width + j + made;
                let total = cost + best[next].0;
                let cell = &mut best[i * width + j];
                if cell.1.is_none() || total < cell.0 - 1e-4 {
                    *cell = (total, Some((step, next)));
                }
            };
            if let ([a, ..], [b, ..]) = (from, to) {
                let cost = if a == b { 0.0 } else { substitution(a, b) };
                offer(
                    Step::Pair {
                        source: i,
                        target: j,
                    },
                    1,
                    1,
                    cost,
                );
                if from.len() > 1 && joins(b, from) {
                    offer(
                        Step::Join {
                            source: i,
                            target: j,
                        },
                        2,
                        1,
                        REGROUP_COST,
                    );
                }
                if to.len() > 1 && joins(a, to) {
                    offer(
                        Step::Split {
                            source: i,
                            target: j,
                        },
                        1,
                        2,
                        REGROUP_COST,
                    );
                }
            }
            match (from, to) {
                ([a, b, ..], [c, "-", d, ..]) if a == c && b == d && *b != "-" => {
                    offer(Step::Hyphenate { source: i }, 2, 3, REGROUP_COST);
                }
                ([a, b, ..], [c, d, ..]) if same(a, d) && same(b, c) && !same(a, b) => {
                    offer(Step::Swap { source: i }, 2, 2, REGROUP_COST);
                }
                _ => {}
            }
            if !from.is_empty() {
                offer(Step::Delete { source: i }, 1, 0, GAP_COST);
            }
            if !to.is_empty() {
                offer(
                    Step::Insert {
                        before: i,
                        target: j,
                    },
                    0,
                    1,
                    GAP_COST,
                );
            }
        }
    }
    std::iter::successors(best[0].1, |&(_, next)| best[next].1)
        .map(|(step, _)| step)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(source: &str, target: &str) -> Vec<Step> {
        let (source, target): (Vec<_>, Vec<_>) =
            (source.split(' ').collect(), target.split(' ').collect());
        let mut steps = align(&source, &target, |_, _| 1.5);
        steps.retain(
            |step| !matches!(*step, Step::Pair { source: i, target: j } if source[i] == target[j]),
        );
        steps
    }

    #[test]
    fn each_kind_of_change_is_found() {
        assert_eq!(
            changes("he go", "he goes"),
            [Step::Pair {
                source: 1,
                target: 1
            }]
        );
        assert_eq!(
            changes("the the cat", "the cat"),
            [Step::Delete { source: 1 }]
        );
        assert_eq!(
            changes("is cat", "is a cat"),
            [Step::Insert {
                before: 1,
                target: 1
            }]
        );
        assert_eq!(
            changes("my self", "myself"),
            [Step::Join {
                source: 0,
                target: 0
            }]
        );
        assert_eq!(
            changes("alot", "a lot"),
            [Step::Split {
                source: 0,
                target: 0
            }]
        );
        assert_eq!(
            changes("part time", "part - time"),
            [Step::Hyphenate { source: 0 }]
        );
        assert_eq!(
            changes("You are well", "Are you well"),
            [Step::Swap { source: 0 }]
        );
    }
}
