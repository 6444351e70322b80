//! An edit distance in which the slips that people make cost less than the others.

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

/// People seldom get a word's first letter wrong.
const FIRST_LETTER: f32 = 0.3;
const TRANSPOSITION: f32 = 0.7;

fn is_vowel(letter: u8) -> bool {
    b"aeiouy".contains(&letter)
}

fn are_neighbours(a: u8, b: u8) -> bool {
    KEYBOARD
        .iter()
        .any(|row| row.windows(2).any(|keys| keys == [a, b] || keys == [b, a]))
}

fn substitution(a: u8, b: u8) -> f32 {
    match (a.min(b), a.max(b)) {
        _ if a == b => 0.0,
        _ if is_vowel(a) && is_vowel(b) => 0.7,
        (b'c', b'k' | b's') | (b's', b'z') | (b'g', b'j') | (b'm', b'n') => 0.8,
        _ if are_neighbours(a, b) => 0.9,
        _ => 1.1,
    }
}

/// The cost of `word[index]` being in only one of the two words.
fn gap(word: &[u8], index: usize) -> f32 {
    match word[index] {
        letter if index > 0 && word[index - 1] == letter => 0.5,
        b'\'' => 0.5,
        letter if is_vowel(letter) => 0.8,
        _ => 1.0,
    }
}

/// The cost of the slips that turn `meant` into `typed`, about 1 for each. Both are in lower case.
pub fn slips(typed: &[u8], meant: &[u8]) -> f32 {
    // Leaving a letter out is commoner than adding one.
    let (extra, missing) = (|i| gap(typed, i) + 0.1, |j| gap(meant, j) - 0.1);
    let width = meant.len() + 1;
    let mut costs = vec![f32::INFINITY; (typed.len() + 1) * width];
    costs[0] = if typed.first() == meant.first() {
        0.0
    } else {
        FIRST_LETTER
    };
    for at in 1..costs.len() {
        let (i, j) = (at / width, at % width);
        let steps = [
            (i > 0).then(|| costs[at - width] + extra(i - 1)),
            (j > 0).then(|| costs[at - 1] + missing(j - 1)),
            (i > 0 && j > 0)
                .then(|| costs[at - width - 1] + substitution(typed[i - 1], meant[j - 1])),
            (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                .then(|| costs[at - 2 * width - 2] + TRANSPOSITION),
        ];
        costs[at] = steps.into_iter().flatten().fold(f32::INFINITY, f32::min);
    }
    costs[costs.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::slips;

    #[test]
    fn common_slips_cost_less() {
        assert_eq!(slips(b"same", b"same"), 0.0);
        assert!(slips(b"ocur", b"occur") < slips(b"ocur", b"our"));
        assert!(slips(b"teh", b"the") < slips(b"teh", b"ten"));
    }
}
