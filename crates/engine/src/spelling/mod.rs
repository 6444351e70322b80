//! Guesses the word that a misspelling stands for: by its letters, its sound and its context.

mod distance;
mod sound;

use std::sync::OnceLock;

use emend_cpu::math::softmax;
use emend_model::{Dialects, Entry, Lexicon, Vocabulary, WordList};
use emend_text::Case;

use crate::suggestion::MOST_REPLACEMENTS;
pub use sound::sound;

/// The weights of a guess's cost in slips, log count, log chance in context, and like sound.
const SLIPS: f32 = -5.0;
const COUNT: f32 = 0.3;
const CONTEXT: f32 = 0.6;
const SOUND: f32 = 1.5;

/// The chance of one particular word, given that the replacement head knows none that fits.
const UNLISTED_SHARE: f32 = 0.01;

/// Against a name, for a word written without a capital.
const NAME: f32 = -2.5;

/// Below this score, such as two slips from a rare word that does not suit the sentence, three
/// guesses in four were wrong on the development sets. Mostly the word was right, and not listed.
const FAR_FETCHED: f32 = -12.5;

/// What lets most of the lexicon be passed over without comparing words.
struct Sketch {
    letters: u32,
    sound: u64,
}

impl Sketch {
    fn of(word: &str) -> Self {
        let letters = word.bytes().filter(u8::is_ascii_alphabetic);
        Self {
            letters: letters.fold(0, |set, letter| {
                set | 1 << (letter.to_ascii_lowercase() - b'a')
            }),
            sound: sound(word),
        }
    }
}

#[derive(Default)]
pub struct Speller {
    /// For each entry of the lexicon. Made on first use, since most texts need none.
    sketches: OnceLock<Vec<Sketch>>,
}

impl Speller {
    /// The likeliest words with their chances. `context` is the replacement head's distribution.
    pub fn guesses<'a>(
        &self,
        word: &str,
        context: &[f32],
        vocabulary: &'a Vocabulary,
    ) -> Vec<(&'a str, f32)> {
        let (lexicon, listed) = (&vocabulary.lexicon, &vocabulary.targets.replacements);
        let mut scored: Vec<(&str, f32)> = self
            .neighbours(word, lexicon)
            .map(|(entry, likeness)| {
                let chance = match listed.class(&entry.word.to_lowercase()) {
                    WordList::UNKNOWN => context[WordList::UNKNOWN] * UNLISTED_SHARE,
                    class => context[class],
                };
                let is_name = Case::of(&entry.word) != Case::Lower && Case::of(word) == Case::Lower;
                let score = likeness
                    + COUNT * (entry.count as f32 + 1.0).ln()
                    + CONTEXT * chance.max(1e-9).ln();
                (&*entry.word, score + if is_name { NAME } else { 0.0 })
            })
            .collect();
        // The head has learnt forms that no slip explains, such as "bought" for "buyed".
        let sure = context
            .iter()
            .position(|&chance| chance > 0.5)
            .and_then(|class| Some((listed.word(class)?, context[class])));
        if let Some((form, chance)) =
            sure.filter(|(form, _)| scored.iter().all(|(known, _)| known != form))
        {
            let count = lexicon.count(form).unwrap_or(0) as f32;
            scored.push((
                form,
                SLIPS * 2.0 + COUNT * (count + 1.0).ln() + CONTEXT * chance.ln(),
            ));
        }
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.truncate(MOST_REPLACEMENTS);
        if scored.first().is_some_and(|(_, best)| *best < FAR_FETCHED) {
            return Vec::new();
        }
        let (words, mut chances): (Vec<_>, Vec<_>) = scored.into_iter().unzip();
        softmax(&mut chances);
        words.into_iter().zip(chances).collect()
    }

    /// How `dialect` spells a word that it does not have.
    pub fn variant<'a>(
        &self,
        entry: &Entry,
        dialect: Dialects,
        lexicon: &'a Lexicon,
    ) -> Option<&'a Entry> {
        let own_sound = sound(&entry.word);
        let variants = self.neighbours(&entry.word, lexicon).filter(|(other, _)| {
            let is_local = other.dialects != Dialects::ALL;
            other.dialects.meets(dialect)
                && Case::of(&other.word) == Case::Lower
                && (is_local || sound(&other.word) == own_sound)
        });
        // A word that not all dialects share is far likelier to be the counterpart.
        let score = |(other, likeness): &(&Entry, f32)| {
            likeness
                + COUNT * (other.count as f32 + 1.0).ln()
                + if other.dialects == Dialects::ALL {
                    2.0 * SLIPS
                } else {
                    0.0
                }
        };
        variants
            .max_by(|a, b| score(a).total_cmp(&score(b)))
            .map(|(other, _)| other)
    }

    /// The words within a few slips of `word`, with a score for how alike they are.
    fn neighbours<'a>(
        &self,
        word: &str,
        lexicon: &'a Lexicon,
    ) -> impl Iterator<Item = (&'a Entry, f32)> {
        let sketches = self.sketches.get_or_init(|| {
            lexicon
                .entries()
                .iter()
                .map(|entry| Sketch::of(&entry.word))
                .collect()
        });
        let (word, own) = (word.to_lowercase(), Sketch::of(word));
        let most_slips = (0.6 + 0.2 * word.len() as f32).min(2.4);
        lexicon
            .entries()
            .iter()
            .zip(sketches)
            .filter_map(move |(entry, sketch)| {
                let sounds_alike = sketch.sound == own.sound;
                let is_near = entry.word.len().abs_diff(word.len()) <= 2
                    && (sketch.letters ^ own.letters).count_ones() <= 3;
                (sounds_alike || is_near).then_some(())?;
                let slips = distance::slips(word.as_bytes(), entry.word.to_lowercase().as_bytes());
                let (allowance, bonus) = if sounds_alike {
                    (1.0, SOUND)
                } else {
                    (0.0, 0.0)
                };
                (slips > 0.0 && slips <= most_slips + allowance)
                    .then_some((entry, SLIPS * slips + bonus))
            })
    }
}
