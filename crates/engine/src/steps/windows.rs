//! Cuts a sentence that is longer than the network reads.

use std::ops::Range;

/// Tokens to read together, and those of them that may be corrected.
#[derive(Debug, PartialEq)]
pub struct Window {
    pub read: Range<usize>,
    pub owned: Range<usize>,
}

/// The most subwords that are read whole. The rest of `positions` is room for insertions.
pub fn capacity(positions: usize) -> usize {
    positions - positions / 8
}

/// Overlapping windows over tokens with these numbers of subwords. Each token has one owner, in
/// which it has context on both sides.
pub fn cut(sizes: &[usize], positions: usize) -> Vec<Window> {
    let margin = positions / 6;
    let fitting = |sizes: &mut dyn Iterator<Item = &usize>, budget: usize| {
        let mut total = 0;
        let fits = |size: &&usize| {
            total += **size;
            total <= budget
        };
        sizes.take_while(fits).count()
    };
    let mut windows = Vec::new();
    let mut start = 0;
    while start < sizes.len() {
        let end =
            start + fitting(&mut sizes[start..].iter(), capacity(positions) - 2 * margin).max(1);
        let before = fitting(&mut sizes[..start].iter().rev(), margin);
        let after = fitting(&mut sizes[end..].iter(), margin);
        windows.push(Window {
            read: start - before..end + after,
            owned: start..end,
        });
        start = end;
    }
    windows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::draft::tests::seeded())]

        #[test]
        fn windows_fit_and_own_each_token_once(
            sizes in prop::collection::vec(1..=5usize, 0..300),
            positions in 32..200usize,
        ) {
            let windows = cut(&sizes, positions);
            prop_assert!(windows.iter().flat_map(|window| window.owned.clone()).eq(0..sizes.len()));
            for Window { read, owned } in windows {
                prop_assert!(read.start < owned.start || owned.start == 0);
                prop_assert!(read.end > owned.end || owned.end == sizes.len());
                prop_assert!(sizes[read].iter().sum::<usize>() <= capacity(positions));
            }
        }
    }
}
