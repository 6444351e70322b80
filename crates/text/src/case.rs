/// How a word uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// No capital, as in "word" or ",".
    Lower,
    /// Only the first letter, as in "Word" or "I".
    Capitalized,
    /// Several letters and all of them, as in "WORD".
    Upper,
    /// Anything else, as in "iPhone" or "McCoy".
    Mixed,
}

impl Case {
    pub fn of(word: &str) -> Self {
        match word.chars().filter(|c| c.is_uppercase()).count() {
            0 => Self::Lower,
            1 if word.starts_with(char::is_uppercase) => Self::Capitalized,
            _ if word.contains(char::is_lowercase) => Self::Mixed,
            _ => Self::Upper,
        }
    }

    /// Gives `word` this case. Capitals that it has of its own, as a name does, stay.
    pub fn apply(self, word: &str) -> String {
        match self {
            Self::Lower | Self::Mixed => word.to_owned(),
            Self::Capitalized => capitalize(word),
            Self::Upper => word.to_uppercase(),
        }
    }
}

/// Makes the first character a capital and leaves the rest.
pub fn capitalize(word: &str) -> String {
    let mut rest = word.chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).collect()
}
