//! Reads a hypothesis as the edits that agree best with one annotator.
//!
//! An edit is any stretch of a path through the lattice with few enough unchanged tokens in it.
//! Listing all such stretches takes cubic time in the size of the lattice. The search here
//! carries the unfinished edit in its state instead, and so visits each node once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lattice::{Lattice, Node};
use super::{GoldEdit, Score};

/// How many unchanged tokens one edit may take in. The shared tasks used 2.
const MOST_UNCHANGED: usize = 2;

/// What a path has come to so far. The fields are in order of importance, and less is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    matched: Reverse<usize>,
    unmatched_moves: usize,
    unmatched_edits: usize,
}

/// Where a path stands. Every step leads to a greater state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    node: Node,
    /// The unchanged tokens in the unmatched edit that may still grow, if there is one.
    open_edit: Option<usize>,
    /// The first gold edit that may still match, so that no insertion is credited twice.
    next_gold: usize,
}

/// The counts for one sentence.
pub(super) fn max_match(lattice: &Lattice, gold: &[GoldEdit]) -> Score {
    let mut gold: Vec<_> = gold.iter().collect();
    gold.sort_by_key(|edit| (edit.range.start, edit.range.end));

    let start = State {
        node: (0, 0),
        open_edit: None,
        next_gold: 0,
    };
    let mut frontier = BTreeMap::from([(start, Cost::default())]);
    let mut finished = Vec::new();
    while let Some((state, cost)) = frontier.pop_first() {
        if state.node == lattice.end() {
            finished.push(cost);
        }
        let mut offer = |node: Node, open_edit, next_gold: usize, cost: Cost| {
            // Skipping the gold edits that lie behind lets paths meet again.
            let next_gold = next_gold.max(gold.partition_point(|edit| edit.range.start < node.0));
            let known = frontier
                .entry(State {
                    node,
                    open_edit,
                    next_gold,
                })
                .or_insert(cost);
            *known = cost.min(*known);
        };

        for (next, unchanged) in lattice.successors(state.node) {
            let mut cost = cost;
            cost.unmatched_moves += 1;
            let open_edit = if unchanged {
                state
                    .open_edit
                    .map(|count| count + 1)
                    .filter(|&count| count <= MOST_UNCHANGED)
            } else {
                cost.unmatched_edits += usize::from(state.open_edit.is_none());
                state.open_edit.or(Some(0))
            };
            offer(next, open_edit, state.next_gold, cost);
            if unchanged {
                offer(next, None, state.next_gold, cost);
            }
        }

        let ahead = gold.iter().enumerate().skip(state.next_gold);
        for (index, edit) in ahead.take_while(|(_, edit)| edit.range.start == state.node.0) {
            let matched = Reverse(cost.matched.0 + 1);
            for end in match_ends(lattice, state.node, edit) {
                offer(end, None, index + 1, Cost { matched, ..cost });
            }
        }
    }

    let best = finished
        .into_iter()
        .min()
        .expect("every path through a lattice reaches its end");
    Score {
        correct: best.matched.0,
        proposed: best.matched.0 + best.unmatched_edits,
        gold: gold.len(),
    }
}

/// Where the lattice gets to from `start` by making one of the corrections of `edit`.
fn match_ends(lattice: &Lattice, start: Node, edit: &GoldEdit) -> impl Iterator<Item = Node> {
    edit.corrections.iter().filter_map(move |correction| {
        let end = (edit.range.end, start.1 + correction.len());
        let written = lattice.hypothesis.get(start.1..end.1)?;
        let original = lattice.source.get(start.0..end.0)?;
        (correction == written && written != original && is_one_edit(lattice, start, end))
            .then_some(end)
    })
}

fn is_one_edit(lattice: &Lattice, start: Node, end: Node) -> bool {
    let mut fewest_unchanged = BTreeMap::from([(start, 0)]);
    while let Some((node, count)) = fewest_unchanged.pop_first() {
        if node == end {
            return true;
        }
        for (next, unchanged) in lattice.successors(node) {
            let count = count + usize::from(unchanged);
            if next.0 <= end.0 && next.1 <= end.1 && count <= MOST_UNCHANGED {
                let known = fewest_unchanged.entry(next).or_insert(count);
                *known = count.min(*known);
            }
        }
    }
    false
}
