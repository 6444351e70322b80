use emend_cpu::{Nibbles, Subword};
use emend_text::{Case, TokenKind};

use crate::{Lexicon, Sentence, Subwords, Targets};

/// What the lexicon says of a token. The network could not tell a typo from a rare word alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A known word, or not a word at all.
    None,
    Unknown,
    UnknownWithCapitals,
    /// In lower case, but known only with a capital.
    LowerCasedName,
}

impl Hint {
    pub const COUNT: usize = 4;

    pub fn of(word: &str, lexicon: &Lexicon) -> Self {
        if lexicon.find(word).is_some() {
            Self::None
        } else if Case::of(word) != Case::Lower {
            Self::UnknownWithCapitals
        } else if lexicon.find(&word.to_uppercase()).is_some() {
            Self::LowerCasedName
        } else {
            Self::Unknown
        }
    }
}

/// Tokens as the network reads them.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub subwords: Vec<Subword>,
    /// The positions that the heads read: the start marker, each token's first subword, and the
    /// end marker.
    pub anchors: Vec<usize>,
}

/// The one path from text to the network's input, for training and for checking.
#[derive(Clone)]
pub struct Vocabulary {
    pub subwords: Subwords,
    pub lexicon: Lexicon,
    pub targets: Targets,
}

const MOST_SUBWORDS_A_TOKEN: usize = 5;

/// Five subwords are never longer than this, so the rest of a token need not be encoded.
const MOST_BYTES_A_TOKEN: usize = 64;

impl Vocabulary {
    /// The subwords of each token.
    pub fn encode(&self, sentence: &Sentence) -> Vec<Vec<Subword>> {
        let encode = |index| {
            let word = sentence.word(index);
            let hint = match sentence.tokens[index].kind {
                TokenKind::Word => Hint::of(&word, &self.lexicon),
                _ => Hint::None,
            };
            let after_space = index == 0 || !sentence.gap(index).is_empty();
            let ids = self.subwords.encode(
                &word[..word.floor_char_boundary(MOST_BYTES_A_TOKEN)],
                after_space,
            );
            ids.into_iter()
                .take(MOST_SUBWORDS_A_TOKEN)
                .map(|id| Subword {
                    id,
                    hint: hint as u8,
                })
                .collect()
        };
        (0..sentence.tokens.len()).map(encode).collect()
    }

    /// Puts encoded tokens between the start and end markers.
    pub fn input(&self, tokens: &[Vec<Subword>]) -> Input {
        let marker = |id| {
            vec![Subword {
                id,
                hint: Hint::None as u8,
            }]
        };
        let (start, end) = (marker(self.subwords.start()), marker(self.subwords.end()));
        let mut input = Input {
            subwords: Vec::new(),
            anchors: Vec::new(),
        };
        for token in [&start].into_iter().chain(tokens).chain([&end]) {
            input.anchors.push(input.subwords.len());
            input.subwords.extend(token);
        }
        input
    }

    /// The subwords whose mean embedding stands for a class of the replacement head.
    pub fn replacement_subwords(&self, class: usize) -> Vec<u32> {
        match self.targets.replacements.word(class) {
            Some(word) if !word.starts_with(char::is_alphabetic) => {
                self.subwords.encode(word, false)
            }
            Some(word) => match self.subwords.whole(word) {
                Some(id) => vec![id],
                None => self.subwords.encode(word, true),
            },
            None => vec![self.subwords.unknown()],
        }
    }

    /// Writes the embedding of a class of the replacement head into `row`.
    pub fn embed_replacement(&self, class: usize, table: &Nibbles, row: &mut [f32]) {
        let ids = self.replacement_subwords(class);
        row.fill(0.0);
        ids.iter().for_each(|&id| table.add_row(id as usize, row));
        if ids.len() > 1 {
            row.iter_mut().for_each(|value| *value /= ids.len() as f32);
        }
    }
}
