//! From a sentence's hidden states to the changes that are worth considering.

use emend_cpu::Heads;
use emend_cpu::math::softmax;
use emend_model::{Change, Hint, Operation, Sentence, Targets, Vocabulary, WordList};
use emend_text::{Edit, Span};

use crate::difference::Difference;
use crate::spelling::Speller;
use crate::suggestion::MOST_REPLACEMENTS;
use crate::{Category, explain, guards, slips};

/// A change that the network finds likely, before any option has had its say.
pub struct Candidate {
    pub span: Span,
    /// Best first, with straight apostrophes.
    pub replacements: Vec<String>,
    /// The words that the first replacement does away with.
    pub changed_words: Vec<String>,
    pub category: Category,
    pub message: String,
    /// Not calibrated.
    pub score: f32,
}

/// No sensitivity reaches down to this score.
const LOWEST_SCORE: f32 = 0.1;

/// A second replacement is offered if it scores this share of the first.
const ALTERNATIVE_SHARE: f32 = 0.2;

/// Several words may all be right, so doubt among them counts for less than doubt about the error.
const WORD_EXPONENT: f32 = 0.7;

/// A misspelling is worth an underline even if the first guess at it is wrong.
const SPELLING_EXPONENT: f32 = 0.3;

/// Of the score of an unknown word that resembles no known one: it is likelier to be jargon.
const UNGUESSED_SHARE: f32 = 0.6;

pub struct Decoder {
    heads: Heads,
    pub vocabulary: Vocabulary,
    pub speller: Speller,
}

/// Edits with their scores.
type Outcomes = Vec<(Edit, f32)>;

impl Decoder {
    pub fn new(heads: Heads, vocabulary: Vocabulary) -> Self {
        Self {
            heads,
            vocabulary,
            speller: Speller::default(),
        }
    }

    /// `states` has a row for the start marker, each token, and the end marker.
    pub fn candidates(&self, sentence: &Sentence, states: &[f32]) -> Vec<Candidate> {
        let width = states.len() / (sentence.tokens.len() + 2);
        let tokens = &states[width..states.len() - width];
        let gaps: Vec<f32> = states
            .windows(2 * width)
            .step_by(width)
            .flatten()
            .copied()
            .collect();
        let mut found = slips::find(sentence, &self.vocabulary.lexicon);

        let mut operations = self.heads.operation.logits(tokens);
        for (index, (chances, state)) in operations
            .chunks_mut(Operation::ALL.len())
            .zip(tokens.chunks(width))
            .enumerate()
        {
            softmax(chances);
            if chances[Operation::Keep as usize] < 1.0 - LOWEST_SCORE {
                let outcomes = self.outcomes(sentence, index, chances, state);
                let is_unguessed = outcomes.is_empty();
                found.extend(self.group(sentence, outcomes));
                found.extend(
                    is_unguessed
                        .then(|| self.unguessed(sentence, index, chances))
                        .flatten(),
                );
            }
        }

        let words = &self.vocabulary.targets.insertions;
        for (before, chances) in self
            .heads
            .insertion
            .logits(&gaps)
            .chunks_mut(words.len())
            .enumerate()
        {
            softmax(chances);
            let any = 1.0 - std::mem::take(&mut chances[Targets::NO_INSERTION]);
            if any > LOWEST_SCORE {
                let outcomes = likeliest(chances, words).filter_map(|(word, chance)| {
                    let edit = Change::Insertion { before, word }
                        .edit(sentence, &self.vocabulary.lexicon)?;
                    Some((edit, any * (chance / any).powf(WORD_EXPONENT)))
                });
                found.extend(self.group(sentence, outcomes.collect()));
            }
        }
        found
    }

    /// What may become of a token. Operations that lead to the same text pool their scores.
    fn outcomes(
        &self,
        sentence: &Sentence,
        index: usize,
        chances: &[f32],
        state: &[f32],
    ) -> Outcomes {
        let Vocabulary {
            lexicon, targets, ..
        } = &self.vocabulary;
        let mut outcomes = Outcomes::new();
        let mut add = |operation, word: &str, score: f32| {
            if let Some(edit) = (Change::Token {
                index,
                operation,
                word,
            })
            .edit(sentence, lexicon)
            {
                match outcomes.iter_mut().find(|(known, _)| *known == edit) {
                    Some((_, total)) => *total = (*total + score).min(1.0),
                    None => outcomes.push((edit, score)),
                }
            }
        };
        for (operation, &chance) in Operation::ALL.into_iter().zip(chances) {
            if !matches!(operation, Operation::Replace | Operation::Respell)
                && chance > LOWEST_SCORE * ALTERNATIVE_SHARE
            {
                add(operation, "", chance);
            }
        }

        let replaced = chance_of_other_word(chances);
        if replaced > LOWEST_SCORE * ALTERNATIVE_SHARE {
            let word = sentence.word(index);
            let mut words = self.heads.replacement.logits(state);
            let own = targets.replacements.class(&word.to_lowercase());
            if own != WordList::UNKNOWN {
                words[own] = f32::NEG_INFINITY;
            }
            softmax(&mut words);
            let is_unknown = sentence.is_word(index) && Hint::of(&word, lexicon) != Hint::None;
            if is_unknown {
                for (guess, chance) in self.speller.guesses(&word, &words, &self.vocabulary) {
                    add(
                        Operation::Respell,
                        guess,
                        replaced * chance.powf(SPELLING_EXPONENT),
                    );
                }
            } else {
                for (other, chance) in likeliest(&words, &targets.replacements) {
                    add(
                        Operation::Replace,
                        other,
                        replaced * chance.powf(WORD_EXPONENT),
                    );
                }
            }
        }
        outcomes
    }

    /// A candidate for each span among the outcomes that the guards let through.
    fn group(&self, sentence: &Sentence, mut outcomes: Outcomes) -> Vec<Candidate> {
        let lexicon = &self.vocabulary.lexicon;
        outcomes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut candidates: Vec<Candidate> = Vec::new();
        for (rank, (edit, score)) in outcomes.into_iter().enumerate() {
            let difference = Difference::new(sentence, &edit);
            if !guards::allows(&edit, &difference, lexicon) {
                // If the best cure is forbidden, the next best is not what the network meant.
                match rank {
                    0 => break,
                    _ => continue,
                }
            }
            match candidates
                .iter_mut()
                .find(|candidate| candidate.span == edit.span)
            {
                Some(best)
                    if score >= ALTERNATIVE_SHARE * best.score
                        && best.replacements.len() < MOST_REPLACEMENTS =>
                {
                    best.replacements.push(edit.replacement);
                }
                None if score >= LOWEST_SCORE => {
                    let (category, message) = explain::explain(&difference, lexicon);
                    candidates.push(Candidate {
                        span: edit.span,
                        replacements: vec![edit.replacement],
                        changed_words: difference.old_words(),
                        category,
                        message,
                        score,
                    });
                }
                _ => {}
            }
        }
        candidates
    }

    /// A mark on a plain word that is neither known nor like any that is.
    fn unguessed(&self, sentence: &Sentence, index: usize, chances: &[f32]) -> Option<Candidate> {
        let (word, span) = (sentence.word(index), sentence.tokens[index].span);
        let lexicon = &self.vocabulary.lexicon;
        let blank = Edit::new(span, "");
        let is_plain = sentence.is_word(index) && Hint::of(&word, lexicon) == Hint::Unknown;
        (is_plain && guards::allows(&blank, &Difference::new(sentence, &blank), lexicon)).then(
            || Candidate {
                span,
                replacements: Vec::new(),
                changed_words: vec![word.into_owned()],
                category: Category::Spelling,
                message: explain::UNKNOWN_WORD.to_owned(),
                score: UNGUESSED_SHARE * chance_of_other_word(chances),
            },
        )
    }
}

fn chance_of_other_word(chances: &[f32]) -> f32 {
    chances[Operation::Replace as usize] + chances[Operation::Respell as usize]
}

/// The few words of a head that have more than a remote chance.
fn likeliest<'a>(chances: &[f32], words: &'a WordList) -> impl Iterator<Item = (&'a str, f32)> {
    let likely = chances
        .iter()
        .enumerate()
        .filter(|(_, chance)| **chance > 0.01);
    likely.filter_map(|(class, &chance)| Some((words.word(class)?, chance)))
}
