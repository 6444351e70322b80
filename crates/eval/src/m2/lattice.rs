//! Every cheapest way of editing a source into a hypothesis, as a graph.

use std::collections::BTreeMap;

/// How many tokens of the source, and of the hypothesis, lie behind.
pub(super) type Node = (usize, usize);

const INSERT: u8 = 1;
const DELETE: u8 = 2;
const PAIR: u8 = 4;

pub(super) struct Lattice<'a> {
    pub source: &'a [&'a str],
    pub hypothesis: &'a [&'a str],
    /// The moves that leave each node. Every move leads to a greater node.
    moves: BTreeMap<Node, u8>,
}

impl<'a> Lattice<'a> {
    pub fn new(source: &'a [&'a str], hypothesis: &'a [&'a str]) -> Self {
        let mut lattice = Self {
            source,
            hypothesis,
            moves: BTreeMap::new(),
        };
        // At a price of 2, a substitution ties with a deletion and an insertion, which is how
        // some annotators write it.
        for substitution in [1, 2] {
            lattice.add_cheapest_paths(substitution);
        }
        lattice
    }

    pub fn end(&self) -> Node {
        (self.source.len(), self.hypothesis.len())
    }

    /// Where each move from `node` leads, and whether it passes over an unchanged token.
    pub fn successors(&self, node: Node) -> impl Iterator<Item = (Node, bool)> {
        let moves = self.moves.get(&node).copied().unwrap_or(0);
        let (i, j) = node;
        targets(node, moves).map(move |next| {
            (
                next,
                next == (i + 1, j + 1) && self.source[i] == self.hypothesis[j],
            )
        })
    }

    fn add_cheapest_paths(&mut self, substitution: usize) {
        let mut table = self.cheapest_moves(substitution);
        let width = self.hypothesis.len() + 1;
        let mut pending = vec![(0, 0)];
        while let Some(node) = pending.pop() {
            // Emptying the cell marks it as visited.
            let moves = std::mem::take(&mut table[node.0 * width + node.1]);
            *self.moves.entry(node).or_default() |= moves;
            pending.extend(targets(node, moves));
        }
    }

    /// For each node, row by row, the moves that start a cheapest path to the end.
    fn cheapest_moves(&self, substitution: usize) -> Vec<u8> {
        let (rows, columns) = self.end();
        let width = columns + 1;
        let mut table = vec![0; (rows + 1) * width];
        table[rows * width..][..columns].fill(INSERT);
        let mut below: Vec<_> = (0..=columns).rev().collect();
        let mut costs = below.clone();
        for i in (0..rows).rev() {
            costs[columns] = rows - i;
            table[i * width + columns] = DELETE;
            for j in (0..columns).rev() {
                let differ = self.source[i] != self.hypothesis[j];
                let pair = below[j + 1] + usize::from(differ) * substitution;
                let (insert, delete) = (costs[j + 1] + 1, below[j] + 1);
                costs[j] = pair.min(insert).min(delete);
                for (cost, step) in [(pair, PAIR), (insert, INSERT), (delete, DELETE)] {
                    if cost == costs[j] {
                        table[i * width + j] |= step;
                    }
                }
            }
            std::mem::swap(&mut below, &mut costs);
        }
        table
    }
}

fn targets((i, j): Node, moves: u8) -> impl Iterator<Item = Node> {
    [
        (INSERT, (i, j + 1)),
        (DELETE, (i + 1, j)),
        (PAIR, (i + 1, j + 1)),
    ]
    .into_iter()
    .filter(move |(step, _)| moves & step != 0)
    .map(|(_, next)| next)
}
