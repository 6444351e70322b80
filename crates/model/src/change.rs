//! From what the network says to an edit of the text.

use emend_text::{Case, Edit, Span, TokenKind, capitalize, is_line_break};

use crate::{Lexicon, Operation, Sentence};

/// One tag, with the word chosen for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
    /// `word` matters to [`Operation::Replace`] and [`Operation::Respell`] only.
    Token {
        index: usize,
        operation: Operation,
        word: &'a str,
    },
    Insertion {
        before: usize,
        word: &'a str,
    },
}

impl Change<'_> {
    /// The edit, with spacing and case, or nothing if the change makes no sense there.
    ///
    /// It is never empty: an insertion or a deletion takes in a neighbouring token. Line breaks
    /// stay, and apostrophes that it writes are straight.
    pub fn edit(self, sentence: &Sentence, lexicon: &Lexicon) -> Option<Edit> {
        let editor = Editor { sentence, lexicon };
        let edit = match self {
            Self::Insertion { before, word } => editor.insert(before, word),
            Self::Token {
                index,
                operation,
                word,
            } => match operation {
                Operation::Keep => None,
                Operation::Delete => editor.delete(index),
                Operation::Replace | Operation::Respell => editor.replace(index, word),
                Operation::Join | Operation::Hyphenate | Operation::Swap => {
                    editor.regroup(index, operation)
                }
                _ => {
                    let word = sentence.is_word(index).then(|| sentence.word(index))?;
                    Some(Edit::new(
                        sentence.tokens[index].span,
                        operation.rewrite(&word, lexicon)?,
                    ))
                }
            },
        }?;
        (edit.span.slice(sentence.text) != edit.replacement).then_some(edit)
    }
}

struct Editor<'a> {
    sentence: &'a Sentence<'a>,
    lexicon: &'a Lexicon,
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

impl Editor<'_> {
    fn span(&self, index: usize) -> Span {
        self.sentence.tokens[index].span
    }

    fn gap(&self, index: usize) -> &str {
        self.sentence.gap(index).slice(self.sentence.text)
    }

    /// Whether token `index` has a capital that may be there only because it comes first.
    fn has_initial_capital(&self, index: usize) -> bool {
        self.sentence.is_initial(index)
            && Case::of(self.sentence.written(index)) == Case::Capitalized
    }

    /// Token `index` as it is written once it no longer comes first.
    fn demoted(&self, index: usize) -> String {
        let (written, word) = (self.sentence.written(index), self.sentence.word(index));
        let stem = word.strip_suffix("'s").unwrap_or(&word);
        let count = |word: &str| self.lexicon.get(word).map(|entry| entry.count);
        let starts_name = self.sentence.is_word(index + 1) && {
            let next = self.sentence.word(index + 1);
            next.starts_with(char::is_uppercase) && count(stem).is_some() && !is_first_person(&next)
        };
        let is_common =
            count(&stem.to_lowercase()) >= count(stem).max(Some(0)) && !is_first_person(&word);
        if self.has_initial_capital(index) && is_common && !starts_name {
            written.to_lowercase()
        } else {
            written.to_owned()
        }
    }

    fn replace(&self, index: usize, word: &str) -> Option<Edit> {
        let old = self.sentence.word(index);
        let is_capital_its_own = is_first_person(&old) && !self.sentence.is_initial(index);
        let case = if is_capital_its_own {
            Case::Lower
        } else {
            Case::of(&old)
        };
        (is_word(word) == is_word(&old))
            .then(|| Edit::new(self.span(index), case.apply(&spelt(word))))
    }

    fn insert(&self, before: usize, word: &str) -> Option<Edit> {
        if !is_word(word) {
            let previous = before.checked_sub(1)?;
            let is_spaced = before == self.sentence.tokens.len() || !self.gap(before).is_empty();
            return is_spaced.then(|| {
                Edit::new(
                    self.span(previous),
                    format!("{}{word}", self.sentence.written(previous)),
                )
            });
        }
        let word = spelt(word);
        let next = self.sentence.tokens.get(before);
        if next.is_some_and(|next| next.kind != TokenKind::Punctuation) {
            // Inside "well-known" or "US$5" there is no room for a word.
            let follows_opener = || {
                self.sentence
                    .written(before - 1)
                    .ends_with(['(', '[', '"', '“', '‘'])
            };
            let has_room = before == 0 || !self.gap(before).is_empty() || follows_opener();
            let word = if self.has_initial_capital(before) {
                capitalize(&word)
            } else {
                word
            };
            return has_room.then(|| {
                Edit::new(
                    self.span(before),
                    format!("{word} {}", self.demoted(before)),
                )
            });
        }
        let previous = before.checked_sub(1)?;
        let has_room =
            next.is_none() || !matches!(self.sentence.written(before), "-" | "/" | "'" | "’");
        has_room.then(|| {
            Edit::new(
                self.span(previous),
                format!("{} {word}", self.sentence.written(previous)),
            )
        })
    }

    fn delete(&self, index: usize) -> Option<Edit> {
        let sentence = self.sentence;
        let spaced_from_next = index + 1 < sentence.tokens.len() && !self.gap(index + 1).is_empty();
        let keeps_line = |gap: &str| !gap.contains(is_line_break);
        if sentence.is_word(index) && spaced_from_next && keeps_line(self.gap(index + 1)) {
            let is_glued = index > 0 && self.gap(index).is_empty() && !sentence.is_initial(index);
            let next = sentence.written(index + 1);
            let next = if self.has_initial_capital(index)
                && Case::of(next) == Case::Lower
                && sentence.is_word(index + 1)
            {
                capitalize(next)
            } else {
                next.to_owned()
            };
            return (!is_glued)
                .then(|| Edit::new(self.span(index).cover(self.span(index + 1)), next));
        }
        let previous = index.checked_sub(1)?;
        // Without the token, its neighbours must not run together.
        let would_fuse = !spaced_from_next
            && sentence
                .tokens
                .get(index + 1)
                .is_some_and(|next| next.kind != TokenKind::Punctuation);
        let leaves_hyphen = sentence.is_word(index)
            && (self.gap(index).is_empty()
                || (!spaced_from_next
                    && index + 1 < sentence.tokens.len()
                    && sentence.written(index + 1) == "-"));
        let kept = format!(
            "{}{}",
            sentence.written(previous),
            if would_fuse { " " } else { "" }
        );
        (keeps_line(self.gap(index)) && !leaves_hyphen)
            .then(|| Edit::new(self.span(previous).cover(self.span(index)), kept))
    }

    fn regroup(&self, index: usize, operation: Operation) -> Option<Edit> {
        let sentence = self.sentence;
        (sentence.is_word(index) && sentence.is_word(index + 1)).then_some(())?;
        let (first, gap, second) = (
            sentence.written(index),
            self.gap(index + 1),
            sentence.written(index + 1),
        );
        let replacement = match operation {
            Operation::Swap if self.has_initial_capital(index) => {
                format!("{}{gap}{}", capitalize(second), self.demoted(index))
            }
            Operation::Swap => format!("{second}{gap}{first}"),
            _ if gap.contains(is_line_break) => return None,
            Operation::Hyphenate => format!("{first}-{second}"),
            _ => Some(format!("{first}{second}"))
                .filter(|joined| self.lexicon.find(joined).is_some())?,
        };
        Some(Edit::new(
            self.span(index).cover(self.span(index + 1)),
            replacement,
        ))
    }
}

fn is_first_person(word: &str) -> bool {
    matches!(word.split('\'').next(), Some("I" | "i"))
}

/// The heads' words are in lower case, but "I" never is.
fn spelt(word: &str) -> String {
    if is_first_person(word) {
        capitalize(word)
    } else {
        word.to_owned()
    }
}
