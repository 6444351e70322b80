//! Writes errors into a sentence, keeping its spacing, capitals and apostrophes natural.

use emend_text::{Span, TokenKind, capitalize};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::form::Form;
use crate::lexicon::Lexicon;
use crate::pattern::Match;
use crate::rules::{Piece, Rule};
use crate::sentence::{Sentence, Word};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    /// Shows that a nearby change is an error. Changing it too might make both read well.
    Cue,
    Changed,
}

pub struct Draft<'a> {
    sentence: &'a Sentence<'a>,
    lexicon: &'a Lexicon,
    states: Vec<State>,
    edits: Vec<(Span, String)>,
}

impl<'a> Draft<'a> {
    pub fn new(sentence: &'a Sentence<'a>, lexicon: &'a Lexicon) -> Self {
        Self {
            sentence,
            lexicon,
            states: vec![State::Free; sentence.words.len()],
            edits: Vec::new(),
        }
    }

    /// Makes the rule's error, unless another is in the way or the words lack the forms it needs.
    pub fn try_rewrite(&mut self, rule: &Rule, found: &Match, rng: &mut impl Rng) -> bool {
        let Match { focus, context } = found;
        let start = context.start.min(focus.start.saturating_sub(1));
        let around = start..context.end.max(focus.end + 1).min(self.states.len());
        if self.states[focus.clone()].contains(&State::Cue)
            || self.states[around.clone()].contains(&State::Changed)
        {
            return false;
        }
        let pieces = rule.rewrites.choose(rng);
        let Some(edit) = pieces.and_then(|pieces| self.edit(pieces, found, rng)) else {
            return false;
        };
        self.edits.push(edit);
        self.states[around].fill(State::Cue);
        self.states[focus.clone()].fill(State::Changed);
        true
    }

    pub fn finish(mut self) -> String {
        let mut text = self.sentence.text.to_owned();
        self.edits.sort_by_key(|(span, _)| span.start);
        for (span, replacement) in self.edits.iter().rev() {
            text.replace_range(span.start..span.end, replacement);
        }
        text
    }

    fn edit(&self, pieces: &[Piece], found: &Match, rng: &mut impl Rng) -> Option<(Span, String)> {
        let Sentence { text, words } = self.sentence;
        let focus = &words[found.focus.clone()];
        let previous = words[..found.focus.start].last();
        let next = words.get(found.focus.end);
        let (first, last) = (focus.first()?, focus.last()?);
        let mut span = first.span.cover(last.span);
        if focus.iter().any(|word| word.kind == TokenKind::Opaque) || self.is_in_compound(span) {
            return None;
        }

        let mut written = self.write(pieces, focus, next, rng)?;
        if written.is_empty() && first.kind == TokenKind::Word {
            // A dropped word takes one space with it, and hands on its capital.
            match next.filter(|next| next.kind != TokenKind::Punctuation) {
                Some(next) if first.is_first && next.kind == TokenKind::Word => {
                    span.end = next.span.end;
                    next.text.clone_into(&mut written);
                }
                Some(next) => span.end = next.span.start,
                None => span.start = previous.filter(|_| !first.is_first)?.span.end,
            }
        } else if first.kind == TokenKind::Punctuation && written.starts_with(char::is_alphabetic) {
            written.insert(0, ' ');
            span.start = previous?.span.end;
        }
        if self.upsets_article(previous, &written, next) {
            return None;
        }

        let lowers = matches!(pieces, [Piece::Word(_, Form::Lower)]);
        if first.is_first && first.is_capitalized() && !lowers {
            written = capitalize(&written);
        }
        if text.contains('’') {
            written = written.replace('\'', "’");
        }
        (written != span.slice(text)).then_some((span, written))
    }

    fn write(
        &self,
        pieces: &[Piece],
        focus: &[Word],
        next: Option<&Word>,
        rng: &mut impl Rng,
    ) -> Option<String> {
        // From right to left, as an article depends on what follows it.
        let mut written = String::new();
        for &piece in pieces.iter().rev() {
            let word = match piece {
                Piece::Literal(text) => text.to_owned(),
                Piece::Article => self.article_before(&written, next)?.to_owned(),
                Piece::Word(place, form) => form.of(&focus[place], self.lexicon, rng)?,
            };
            written.insert_str(0, &word);
            let is_mark = matches!(word.as_str(), "," | "." | ";" | "?");
            if !is_mark && !matches!(piece, Piece::Word(_, Form::Attached)) {
                written.insert(0, ' ');
            }
        }
        Some(written.trim_start().to_owned())
    }

    fn article_before(&self, written: &str, next: Option<&Word>) -> Option<&'static str> {
        let word = written
            .split_whitespace()
            .next()
            .or(next.map(|next| next.text))?;
        self.lexicon.sounds.article_for(word)
    }

    /// Whether the change would bring a second error with it, as "an big" for "an old".
    fn upsets_article(&self, previous: Option<&Word>, written: &str, next: Option<&Word>) -> bool {
        previous.is_some_and(|previous| {
            matches!(previous.lower.as_str(), "a" | "an")
                && self
                    .article_before(written, next)
                    .is_some_and(|fit| fit != previous.lower)
        })
    }

    /// The parts of "up-to-date" and "and/or" do not follow the grammar of the sentence.
    fn is_in_compound(&self, span: Span) -> bool {
        let joiners = ['-', '‐', '‑', '/'];
        let text = self.sentence.text;
        text[..span.start].ends_with(joiners) || text[span.end..].starts_with(joiners)
    }
}
