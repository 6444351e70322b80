use super::Gaps;
use crate::change::Change;
use crate::confusion::{has_room, member};
use crate::sentence::{Sentence, Word};
use crate::{Chunk, ErrorKind};

/// A place where a word of a confusion set stands, or could.
///
/// What is there or belongs there is a class: an index into `words`, or one more for no word.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a, 'w> {
    pub sentence: &'a Sentence<'a>,
    pub words: &'a [&'w str],
    /// The word, or the one after the gap.
    pub at: usize,
    pub written: usize,
}

impl<'a, 'w> Slot<'a, 'w> {
    pub fn all(
        sentence: &'a Sentence<'a>,
        words: &'a [&'w str],
        gaps: Gaps,
    ) -> impl Iterator<Item = Self> {
        (0..sentence.words.len()).filter_map(move |at| Self::at(sentence, words, gaps, at))
    }

    pub fn at(
        sentence: &'a Sentence<'a>,
        words: &'a [&'w str],
        gaps: Gaps,
        at: usize,
    ) -> Option<Self> {
        let word = sentence.words.get(at)?;
        let follows_determiner = sentence.words[..at]
            .last()
            .is_some_and(|previous| previous.tag == "DT");
        let opens_noun_phrase =
            !follows_determiner && (word.chunk == Chunk::Begins || word.tag == "DT");
        let is_gap =
            (gaps == Gaps::BeforeAnyWord || opens_noun_phrase) && has_room(words, sentence, at);
        let written = member(words, sentence, at).or(is_gap.then_some(words.len()))?;
        Some(Self {
            sentence,
            words,
            at,
            written,
        })
    }

    pub fn is_gap(self) -> bool {
        self.written == self.words.len()
    }

    /// The word at a distance: -1 is the one before the slot, and 1 the one after.
    pub fn neighbour(self, distance: isize) -> Option<&'a Word<'a>> {
        let offset = distance - isize::from(distance > 0 && self.is_gap());
        self.sentence.words.get(self.at.checked_add_signed(offset)?)
    }

    /// The change that puts a class in the place of the written one.
    pub fn change_to(self, class: usize) -> Change<'w> {
        match self.words.get(class) {
            None => Change::Remove,
            Some(word) if self.is_gap() => Change::InsertBefore(word),
            Some(word) => Change::Replace(word),
        }
    }
}

/// The error that a writer made, if any. `no_word` is the last class.
pub(super) fn error_kind(written: usize, meant: usize, no_word: usize) -> Option<ErrorKind> {
    match (written == no_word, meant == no_word) {
        _ if written == meant => None,
        (true, _) => Some(ErrorKind::Missing),
        (_, true) => Some(ErrorKind::Unnecessary),
        _ => Some(ErrorKind::Replaced),
    }
}
