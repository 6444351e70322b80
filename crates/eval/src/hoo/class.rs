use std::fmt;

use serde::{Deserialize, Serialize};

const DETERMINERS: &str = "a an the this that these those my your his her its our their some any \
    each every no another all both either neither";
/// With "but", which Zesch and Haase count among them.
const PREPOSITIONS: &str = "about above across after against along among amongst around as at \
    before behind below beneath beside besides between beyond but by despite down during except \
    for from in inside into like near of off on onto out outside over per since than through \
    throughout till to toward towards under until up upon via with within without";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WordClass {
    Determiner,
    Preposition,
}

/// What is wrong with the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Replaced,
    Missing,
    Unnecessary,
}

/// Displays as the shared task's code: `RD`, `MD`, `UD`, `RT`, `MT` or `UT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ErrorType {
    pub operation: Operation,
    pub class: WordClass,
}

impl WordClass {
    pub const ALL: [Self; 2] = [Self::Determiner, Self::Preposition];

    pub(super) fn holds(self, word: &str) -> bool {
        let words = match self {
            Self::Determiner => DETERMINERS,
            Self::Preposition => PREPOSITIONS,
        };
        words.split(' ').any(|listed| listed == word)
    }

    /// From NUCLE's, FCE's or ERRANT's name for an error.
    pub(super) fn of_kind(kind: &str) -> Option<Self> {
        match kind {
            // FD is "a" for "an".
            "ArtOrDet" | "RD" | "MD" | "UD" | "FD" | "R:DET" | "M:DET" | "U:DET" => {
                Some(Self::Determiner)
            }
            "Prep" | "RT" | "MT" | "UT" | "R:PREP" | "M:PREP" | "U:PREP" => Some(Self::Preposition),
            _ => None,
        }
    }
}

impl fmt::Display for ErrorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operation = match self.operation {
            Operation::Replaced => 'R',
            Operation::Missing => 'M',
            Operation::Unnecessary => 'U',
        };
        let class = match self.class {
            WordClass::Determiner => 'D',
            WordClass::Preposition => 'T',
        };
        write!(f, "{operation}{class}")
    }
}
