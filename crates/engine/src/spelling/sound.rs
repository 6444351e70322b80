/// Spellings of one consonant, longest first where they share a start.
const SPELLINGS: [(&str, &str); 21] = [
    ("tch", "X"),
    ("ch", "X"),
    ("sh", "X"),
    ("tio", "Xo"),
    ("tia", "Xa"),
    ("cia", "Xa"),
    ("cio", "Xo"),
    ("ssio", "Xo"),
    ("sio", "Xo"),
    ("ght", "t"),
    ("gh", "f"),
    ("ph", "f"),
    ("th", "T"),
    ("dg", "j"),
    ("ge", "je"),
    ("gi", "ji"),
    ("ce", "se"),
    ("ci", "si"),
    ("cy", "sy"),
    ("kn", "n"),
    ("x", "ks"),
];

/// A number that words share if their consonants sound alike.
pub fn sound(word: &str) -> u64 {
    let word = word.to_ascii_lowercase();
    let mut rest = word.as_bytes();
    let starts_with_vowel = rest.first().is_some_and(|first| b"aeiou".contains(first));
    let (mut key, mut last) = (u64::from(starts_with_vowel), 0);
    while !rest.is_empty() {
        let known = SPELLINGS.iter().find(|(spelling, _)| {
            spelling.as_bytes()[0] == rest[0] && rest.starts_with(spelling.as_bytes())
        });
        let (length, sounds) = known.map_or((1, &rest[..1]), |(spelling, sounds)| {
            (spelling.len(), sounds.as_bytes())
        });
        for &letter in sounds {
            let letter = match letter {
                b'c' | b'q' => b'k',
                b'z' => b's',
                other => other,
            };
            let is_faint = b"aeiouy'".contains(&letter) || (b"hw".contains(&letter) && last != 0);
            if letter != last && !is_faint {
                key = key.wrapping_mul(131).wrapping_add(letter.into());
            }
            last = letter;
        }
        rest = &rest[length..];
    }
    key
}

#[cfg(test)]
mod tests {
    use super::sound;

    #[test]
    fn words_spelt_by_ear_share_a_sound() {
        for (typed, meant) in [
            ("fonetik", "phonetic"),
            ("nolij", "knoledge"),
            ("speshul", "special"),
        ] {
            assert_eq!(sound(typed), sound(meant), "{typed}");
        }
        assert_ne!(sound("cat"), sound("sat"));
    }
}
